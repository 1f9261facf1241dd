/* The proof of one given cell, for a caller that shares a budget among many. */
#ifndef SOLVER_PROVE_H
#define SOLVER_PROVE_H

#include <minesweeper/solver.h>

/*
 * Spends from `*steps`. MS_ERR_TOO_COMPLEX if they run out before the cell is proved, or if it is
 * not safe. If they run out later, the proof has more numbers than it needs.
 */
ms_error msi_prove_cell(const ms_view *view, ms_cell cell, int64_t *steps, ms_proof **proof);

#endif
