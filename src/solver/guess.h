/* The choice of a dig where no cell is safe. */
#ifndef SOLVER_GUESS_H
#define SOLVER_GUESS_H

#include "solver/position.h"
#include "solver/tally.h"

/*
 * Chooses among the unknown cells, of which there are some and none is certain. `risks` (row by
 * row) and `layouts` are the position's. It has a budget of its own, and fails only for memory.
 */
ms_error msi_guess(msi_position *position, const double *risks, msi_tally layouts, int *spot);

#endif
