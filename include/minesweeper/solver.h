/*
 * Exact reasoning about a position. It works from the player's view, and takes every unopened
 * cell as unknown, so it neither sees the mines nor trusts flags. Budgets count steps, not time,
 * so the same input always has the same result.
 */
#ifndef MINESWEEPER_SOLVER_H
#define MINESWEEPER_SOLVER_H

#include <minesweeper/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The reasoning that a proof needs, simplest first. */
typedef enum ms_reason {
    MS_REASON_SINGLE, /* a chain of steps, one number each */
    MS_REASON_PAIR,   /* a step needs two overlapping numbers */
    MS_REASON_SEARCH, /* more numbers at once */
    MS_REASON_COUNT,  /* the mine total too */
    MS_REASON_GUESS,  /* nothing is proved */
} ms_reason;

typedef struct ms_proof {
    ms_reason reason;
    ms_cell cell;     /* proved safe, unless the reason is MS_REASON_GUESS */
    ms_cell *because; /* opened numbers that are enough to prove it */
    int because_count;
} ms_proof;

typedef struct ms_analysis {
    /*
     * The chance of a mine in each cell, row by row; 0 where opened. It is exactly 0 or 1 only
     * where that is certain.
     */
    double *probabilities;
    bool has_best; /* false if every unopened cell is a mine */
    ms_cell best;  /* the dig most likely to lead to a win: safe if any cell is */
} ms_analysis;

/*
 * Picks at random among the cells that the simplest reasoning proves safe, unflagged ones first.
 * Beyond the budget, the reason is MS_REASON_GUESS. Fails with MS_ERR_IMPOSSIBLE if it meets a
 * contradiction, which the view of a game never holds.
 */
ms_error ms_view_prove(const ms_view *view, ms_random *random, ms_proof **proof);

/*
 * The same for one given cell, which is on the board. The reason is MS_REASON_GUESS unless the cell
 * is unopened and proved safe.
 */
ms_error ms_view_prove_cell(const ms_view *view, ms_cell cell, ms_proof **proof);
void ms_proof_free(ms_proof *proof);

/*
 * Takes any position, with any mine total. Fails with MS_ERR_IMPOSSIBLE if no layout fits it, and
 * with MS_ERR_TOO_COMPLEX beyond the budget.
 */
ms_error ms_view_analyze(const ms_view *view, ms_analysis **analysis);
void ms_analysis_free(ms_analysis *analysis);

/* An analysis's probabilities alone, without the cost of choosing a guess: rows * cols of them. */
ms_error ms_view_probabilities(const ms_view *view, double *probabilities);

/*
 * Lays the mines of a no-guess game so that logic alone wins it from `first`, which is to be dug
 * next. Fails with MS_ERR_NO_GUESS_UNAVAILABLE if it finds no such layout within its budget.
 */
ms_error ms_no_guess_lay(ms_game *game, ms_cell first);

#ifdef __cplusplus
}
#endif

#endif
