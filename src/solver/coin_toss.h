/*
 * A coin toss is a set of cells whose mines and safe cells could be exchanged with no other cell
 * showing it. Where there is one, half of those layouts will be lost whatever the player does, so
 * the risk of meeting them now costs nothing.
 */
#ifndef SOLVER_COIN_TOSS_H
#define SOLVER_COIN_TOSS_H

#include "solver/position.h"
#include "solver/tally.h"

typedef struct msi_stakes {
    const double *risks; /* row by row */
    msi_tally layouts;
    double *safeties; /* row by row: a cell's safety among the layouts not lost to a coin toss */
} msi_stakes;

/*
 * Sets `free_spot` to a cell whose whole risk is a coin toss, which is best dug at once for what it
 * shows. Failing that sets it to -1, and fills in `safeties`, as far as the steps allow.
 */
ms_error msi_coin_tosses_weigh(msi_position *position, msi_stakes *stakes, int *free_spot);

#endif
