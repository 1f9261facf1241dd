/* The things that the soak's visitors do, good and bad, each in turn. */
#ifndef TESTS_SOAK_VISITS_H
#define TESTS_SOAK_VISITS_H

#include "support/client.h"

typedef struct visitor {
    client *client;
    int port;
    int visits;
} visitor;

/* Does the next thing, and fails the test if a reply is not the right one. */
void visit(visitor *guest);

#endif
