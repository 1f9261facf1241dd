/* The cheap tiers of reasoning. Both take time in proportion to what has changed. */
#ifndef SOLVER_DEDUCE_H
#define SOLVER_DEDUCE_H

#include "solver/position.h"

/* Settles all that follows from one number at a time. False on meeting a contradiction. */
bool msi_deduce_singles(msi_position *position);

/* The same, from one or two numbers at a time. */
bool msi_deduce_pairs(msi_position *position);

#endif
