/* A layout on trial: the solver plays it from the first dig, and learns only what it opens. */
#ifndef SOLVER_TRIAL_H
#define SOLVER_TRIAL_H

#include "solver/position.h"

#include <minesweeper/layout.h>

typedef struct msi_trial {
    msi_position position;
    ms_layout *layout;
    ms_cell first;
    bool *is_mine; /* the layout again, by spot */
    int followed;  /* the settled cells that have been opened, if safe */
    int safe_left; /* 0 once the game is won */
    bool repaired; /* mines have moved since the first dig */
} msi_trial;

ms_error msi_trial_init(msi_trial *trial, ms_layout *layout, ms_cell first, msi_work *work);

/* Starts again from the first dig, on the layout as it now is. */
void msi_trial_start(msi_trial *trial);

/* Digs what it can prove safe until it wins or is stuck. MS_ERR_TOO_COMPLEX past the budget. */
ms_error msi_trial_play(msi_trial *trial);

#endif
