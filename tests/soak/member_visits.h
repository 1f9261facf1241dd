/* What the soak's visitors do with accounts. As with visit(), a wrong reply fails the test. */
#ifndef TESTS_SOAK_MEMBER_VISITS_H
#define TESTS_SOAK_MEMBER_VISITS_H

#include "soak/visits.h"

/* Does the next thing. Each account that it makes is erased again, so their number stays level. */
void visit_as_member(const visitor *guest);

/* This waits through a countdown, so it needs a visitor of its own. */
void run_a_race(const visitor *guest);

#endif
