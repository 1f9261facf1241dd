/* Perfect play once few layouts are left, by searching every line of it. */
#ifndef SOLVER_ENDGAME_H
#define SOLVER_ENDGAME_H

#include "solver/position.h"
#include "solver/tally.h"

/*
 * Finds the dig that wins in the most of the position's `layouts`. MS_ERR_TOO_COMPLEX if there are
 * too many of them or the steps run out.
 */
ms_error msi_endgame_solve(msi_position *position, msi_tally layouts, int *spot);

#endif
