/* The solver's opinion of each move of a game, by what the player could know just before it. */
#ifndef MINESWEEPER_REVIEW_H
#define MINESWEEPER_REVIEW_H

#include <minesweeper/formats.h>
#include <minesweeper/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ms_grade {
    MS_GRADE_SAFE,     /* it could not have been a mine */
    MS_GRADE_FORCED,   /* a guess, where no cell was safe */
    MS_GRADE_NEEDLESS, /* a guess, where some cell was safe */
    MS_GRADE_BLUNDER,  /* it had to be a mine */
    MS_GRADE_UNKNOWN,  /* beyond the budget */
} ms_grade;

#define MS_GRADES (MS_GRADE_UNKNOWN + 1)

typedef struct ms_verdict {
    int version; /* the game's, after the move */
    ms_action action;
    ms_cell cell;
    bool hit_mine;
    ms_grade grade;

    /* Both are 0 if the grade is unknown. */
    double risk;       /* the chance of a mine; for a chord, the greatest among the cells it dug */
    double least_risk; /* among all the unopened cells */

    /* For a needless move or a blunder: the nearest safe cell, or else the solver's choice. */
    bool has_better;
    ms_cell better;
    ms_proof *proof; /* that `better` was safe; NULL if it was not, or beyond the budget */
} ms_verdict;

typedef struct ms_review {
    ms_verdict *verdicts; /* one for each dig and chord that dug a cell, but for the first */
    int verdict_count;
    int counts[MS_GRADES];
    double luck; /* the product of 1 - risk over the guesses that were survived */
} ms_review;

/* Fails as ms_game_play() does if a move is refused. The review owns its proofs. */
ms_error ms_replay_review(const ms_replay *replay, ms_review **review);
void ms_review_free(ms_review *review);

#ifdef __cplusplus
}
#endif

#endif
