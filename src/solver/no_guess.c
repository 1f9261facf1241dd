#include "solver/no_guess.h"

#include "solver/repair.h"

#include <minesweeper/solver.h>

enum {
    MAX_DRAWS = 100,
    SMALL_BOARD_CELLS = 16 * 30,
    STEPS_PER_MINE = 4,
    STEPS_TO_DRAW = 2 * 1000 * 1000,
    STEPS_TO_REPAIR = 120 * 1000 * 1000,
    STEPS_TO_REPAIR_PER_CELL = 200 * 1000, /* so that a hopeless small board is refused sooner */
};

static ms_error scatter(msi_trial *trial, ms_random *random)
{
    int mines = trial->position.size.mines;

    msi_work_spend(trial->position.work, (int64_t)STEPS_PER_MINE * mines);
    return ms_layout_scatter(trial->layout, mines, trial->first, MS_FIRST_DIG_OPENING, random);
}

/* Whether a cell will never show a number. */
static bool is_blind(const ms_layout *layout, int row, int col)
{
    ms_cell cell = {row, col};

    return !ms_size_contains(layout->size, cell) ||
           layout->is_mine[ms_size_index(layout->size, cell)];
}

/* Whether a cell and the next one down or across hold one mine that no number could place. */
static bool is_coin_toss(const ms_layout *layout, ms_cell cell, int down, int across)
{
    if (!ms_size_contains(layout->size, (ms_cell){cell.row + down, cell.col + across}) ||
        is_blind(layout, cell.row, cell.col) ==
            is_blind(layout, cell.row + down, cell.col + across))
        return false;
    for (int side = -1; side <= 1; side++) {
        int row = cell.row + side * across;
        int col = cell.col + side * down;

        if (!is_blind(layout, row - down, col - across) ||
            !is_blind(layout, row + 2 * down, col + 2 * across))
            return false;
    }
    return true;
}

/* The first dig settles a toss that it is part of. */
static bool has_toss_at_an_edge(const ms_layout *layout, ms_cell first)
{
    ms_size size = layout->size;

    for (int col = 0; col < size.cols; col++)
        if (col != first.col && (is_coin_toss(layout, (ms_cell){0, col}, 1, 0) ||
                                 is_coin_toss(layout, (ms_cell){size.rows - 1, col}, -1, 0)))
            return true;
    for (int row = 0; row < size.rows; row++)
        if (row != first.row && (is_coin_toss(layout, (ms_cell){row, 0}, 0, 1) ||
                                 is_coin_toss(layout, (ms_cell){row, size.cols - 1}, 0, -1)))
            return true;
    return false;
}

/*
 * Whether a square of four cells holds two mines on one diagonal that could as well be on the
 * other. Only the cells that touch it at a corner could tell.
 */
static bool has_toss_in_a_square(const ms_layout *layout, ms_cell first)
{
    ms_size size = layout->size;

    for (int row = 0; row + 1 < size.rows; row++) {
        const bool *top = &layout->is_mine[ms_size_index(size, (ms_cell){row, 0})];
        const bool *bottom = top + size.cols;

        for (int col = 0; col + 1 < size.cols; col++) {
            bool is_diagonal = (top[col] != top[col + 1]) & (top[col] != bottom[col]) &
                               (top[col] == bottom[col + 1]);

            if (is_diagonal && is_blind(layout, row - 1, col - 1) &&
                is_blind(layout, row - 1, col + 2) && is_blind(layout, row + 2, col - 1) &&
                is_blind(layout, row + 2, col + 2) && first.row != row && first.row != row + 1)
                return true;
        }
    }
    return false;
}

/*
 * Looks for the commonest flaws, which is far cheaper than playing up to them. On a large board
 * the steps run out before the draws do, so sparing more of them would change a seed's layout.
 */
static bool is_plainly_unwinnable(const ms_layout *layout, ms_cell first)
{
    return has_toss_at_an_edge(layout, first) ||
           (ms_size_cells(layout->size) <= SMALL_BOARD_CELLS &&
            has_toss_in_a_square(layout, first));
}

/* Draws layouts until one is winnable, so each winnable one is as likely as the next. */
static ms_error draw(msi_trial *trial, ms_random *random)
{
    for (int i = 0; i < MAX_DRAWS && trial->position.work->steps > 0; i++) {
        ms_error error = scatter(trial, random);

        if (error)
            return error;
        if (is_plainly_unwinnable(trial->layout, trial->first))
            continue;
        msi_trial_start(trial);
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

    work->steps = (int64_t)cells * STEPS_TO_REPAIR_PER_CELL;
    if (work->steps > STEPS_TO_REPAIR)
        work->steps = STEPS_TO_REPAIR;
    for (int round = 0; !error && work->steps > 0; round++) {
        if (round % cells == 0) { /* by then the repairs are going in circles */
            error = scatter(trial, random);
            msi_trial_start(trial);
        }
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
        if (!*uniform)
            error = mend(&trial, random);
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
