#ifndef TESTS_SUPPORT_COSTLY_POSITION_H
#define TESTS_SUPPORT_COSTLY_POSITION_H

#include "base/buffer.h"

/* Writes a body for /analyze that takes the solver's whole budget, and is then too complex. */
void add_costly_position(buffer *body);

#endif
