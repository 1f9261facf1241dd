/* Layouts that logic alone can win. */
#ifndef SOLVER_NO_GUESS_H
#define SOLVER_NO_GUESS_H

#include <minesweeper/layout.h>

/*
 * Fills `layout` with `mines` mines. `uniform` tells whether it was drawn evenly from all such
 * layouts, or had to be repaired. Fails with MS_ERR_NO_GUESS_UNAVAILABLE past the budget.
 */
ms_error msi_no_guess_scatter(ms_layout *layout, int mines, ms_cell first, ms_random *random,
                              bool *uniform);

#endif
