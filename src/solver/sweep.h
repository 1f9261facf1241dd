/*
 * Counts the arrangements of one region without listing them. Between one group and the next, all
 * that matters is what each partly assigned number still needs, so arrangements that agree on that
 * are merged into one node. A pass forward gives the region's totals, and a pass back the risks.
 */
#ifndef SOLVER_SWEEP_H
#define SOLVER_SWEEP_H

#include "solver/frontier.h"
#include "solver/tally.h"

typedef struct msi_layer msi_layer;

typedef struct msi_sweep {
    msi_group *groups;
    int group_count;
    msi_layer *layers; /* before each group, and after the last */
    msi_series ways;   /* the region's arrangements */
} msi_sweep;

/* Sweeps the region that starts at `groups`. MS_ERR_IMPOSSIBLE if it has no arrangement. */
ms_error msi_sweep_forward(msi_sweep *sweep, msi_group *groups, msi_work *work);

/*
 * Sets each group's risk. `outside` holds, for each term of `ways`, the ways to complete the board.
 * The forward pass has paid for this one, in steps and memory.
 */
void msi_sweep_back(const msi_sweep *sweep, const msi_tally *outside);

#endif
