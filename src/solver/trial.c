#include "solver/trial.h"

#include "solver/count.h"
#include "solver/deduce.h"

#include <string.h>

ms_error msi_trial_init(msi_trial *trial, ms_layout *layout, ms_cell first, msi_work *work)
{
    *trial = (msi_trial){.layout = layout, .first = first};

    ms_error error = msi_position_init(&trial->position, layout->size, work);
    if (error)
        return error;
    trial->is_mine = msi_work_take_zeroed(work, trial->position.spot_count, sizeof(bool));
    return trial->is_mine ? MS_OK : work->refusal;
}

void msi_trial_start(msi_trial *trial)
{
    msi_position *position = &trial->position;
    ms_size size = position->size;

    for (ms_cell cell = {0, 0}; cell.row < size.rows; cell.row++)
        memcpy(&trial->is_mine[msi_position_spot(position, cell)],
               &trial->layout->is_mine[ms_size_index(size, cell)],
               (size_t)size.cols * sizeof(bool));
    msi_position_clear(position);
    msi_position_settle(position, msi_position_spot(position, trial->first), MSI_SAFE);
    trial->followed = 0;
    trial->repaired = false;
    trial->safe_left = ms_size_cells(size) - size.mines;
}

static int number_at(const msi_trial *trial, int spot)
{
    const bool *middle = &trial->is_mine[spot];
    const bool *above = middle - trial->position.stride;
    const bool *below = middle + trial->position.stride;

    return above[-1] + above[0] + above[1] + middle[-1] + middle[1] + below[-1] + below[0] +
           below[1];
}

/* Opens the cells settled as safe since the last call, and returns whether there were any. */
static bool open_safe_cells(msi_trial *trial)
{
    msi_position *position = &trial->position;
    int safe_before = trial->safe_left;

    while (trial->followed < position->settled.count) {
        int spot = position->settled.at[trial->followed++];

        if (position->squares[spot].state == MSI_SAFE) {
            msi_position_open(position, spot, number_at(trial, spot));
            trial->safe_left--;
        }
    }
    return trial->safe_left < safe_before;
}

ms_error msi_trial_play(msi_trial *trial)
{
    msi_position *position = &trial->position;

    /* The numbers come from a real layout, so no tier meets a contradiction. */
    while (trial->safe_left > 0) {
        msi_deduce_singles(position);
        if (open_safe_cells(trial))
            continue;
        msi_deduce_pairs(position);
        if (open_safe_cells(trial))
            continue;
        msi_position_prune(position);

        ms_error error = msi_settle_by_counting(position, NULL, NULL);
        if (error || !open_safe_cells(trial))
            return error;
    }
    return MS_OK;
}
