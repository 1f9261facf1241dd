#include "solver/no_guess.h"

#include "solver/repair.h"

#include <minesweeper/solver.h>

enum {
    STEPS_TO_DRAW = 1000 * 1000,
    STEPS_TO_REPAIR = 150 * 1000 * 1000,
    REPAIRS_PER_CELL = 1, /* after which a fresh layout is the better bet */
};

static ms_error start_afresh(msi_trial *trial, ms_random *random)
{
    int mines = trial->position.size.mines;
    ms_error error =
        ms_layout_scatter(trial->layout, mines, trial->first, MS_FIRST_DIG_OPENING, random);

    msi_work_spend(trial->position.work, 4 * (int64_t)mines);
    msi_trial_start(trial);
    return error;
}

/* Draws layouts until one is winnable, so each winnable one is as likely as the next. */
static ms_error draw(msi_trial *trial, ms_random *random)
{
    while (trial->position.work->steps > 0) {
        ms_error error = start_afresh(trial, random);

        if (!error)
            error = msi_trial_play(trial);
        if (error || trial->safe_left == 0)
            return error;
    }
    return MS_ERR_TOO_COMPLEX;
}

/* Repairs the layout wherever the solver sticks, until it wins from the first dig unaided. */
static ms_error mend(msi_trial *trial, ms_random *random)
{
    msi_work *work = trial->position.work;
    int cells = ms_size_cells(trial->position.size);
    int *spare = msi_work_take(work, cells, sizeof *spare);
    ms_error error = spare ? MS_OK : work->refusal;

    for (int round = 0; !error && work->steps > 0; round++) {
        if (round % (REPAIRS_PER_CELL * cells) == 0)
            error = start_afresh(trial, random);
        if (!error)
            error = msi_trial_play(trial);
        if (error == MS_ERR_TOO_COMPLEX) /* that is being stuck too */
            error = MS_OK;
        if (trial->safe_left > 0)
            msi_repair(trial, random, spare);
        else if (trial->repaired)
            msi_trial_start(trial);
        else
            return error;
    }
    return error ? error : MS_ERR_NO_GUESS_UNAVAILABLE;
}

ms_error msi_no_guess_scatter(ms_layout *layout, int mines, ms_cell first, ms_random *random,
                              bool *uniform)
{
    msi_work work = {.steps = STEPS_TO_DRAW};
    msi_trial trial;

    layout->size.mines = mines;

    ms_error error = msi_trial_init(&trial, layout, first, &work);
    if (!error) {
        error = draw(&trial, random);
        *uniform = error != MS_ERR_TOO_COMPLEX;
        if (!*uniform) {
            work.steps = STEPS_TO_REPAIR;
            error = mend(&trial, random);
        }
    }
    msi_work_free(&work);
    return error;
}

ms_error ms_no_guess_lay(ms_game *game, ms_cell first)
{
    const ms_setup *setup = ms_game_setup(game);
    ms_layout *layout = NULL;
    ms_random random;
    bool uniform;

    if (!setup->no_guess || ms_game_is_laid(game))
        return MS_ERR_INVALID;
    ms_game_random(game, &random);

    ms_error error = ms_game_check_cell(game, first);
    if (!error)
        error = ms_layout_new(setup->size.rows, setup->size.cols, &layout);
    if (!error)
        error = msi_no_guess_scatter(layout, setup->size.mines, first, &random, &uniform);
    if (!error)
        error = ms_game_lay(game, layout);
    ms_layout_free(layout);
    return error;
}
