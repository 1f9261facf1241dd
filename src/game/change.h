/* What can be done to a game, and the working out of it: no locks, no store, no clock. */
#ifndef GAME_CHANGE_H
#define GAME_CHANGE_H

#include "base/buffer.h"
#include "game/snapshot.h"

#include <minesweeper/solver.h>

enum {
    /* Each naming adds to the history, and none counts as a move. */
    CHANGE_NAMING_LIMIT = 100,
    AT_OPENING = -1,
};

typedef enum outcome {
    OUTCOME_OK,
    OUTCOME_REFUSED, /* by the rules: the draft's `error` says why */
    OUTCOME_WRONG_GAME,
    OUTCOME_OWNED,   /* a naming of a game that has its account's name */
    OUTCOME_UNAIDED, /* a hint, an analysis or a pause in an attempt */
    OUTCOME_VERSION_CONFLICT,
    OUTCOME_UNKNOWN_GAME,
    OUTCOME_UNKNOWN_OWNER, /* a start for an account that has just been erased */
    OUTCOME_BUSY,
    OUTCOME_FULL,
    OUTCOME_UNAVAILABLE,
    OUTCOME_DAMAGED, /* what is stored cannot be read */
} outcome;

typedef enum change_kind {
    CHANGE_READ, /* changes nothing */
    CHANGE_START,
    CHANGE_MOVES,
    CHANGE_HINT,
    CHANGE_PLAYER,
    CHANGE_PAUSE,
    CHANGE_ANALYSIS,
    CHANGE_UNRANK,
    CHANGE_CLOSE, /* resigns an attempt as of its challenge's close */
    CHANGE_START_NUMBER,
    CHANGE_GUESS,
} change_kind;

typedef struct change {
    change_kind kind;
    bool has_version; /* apply only if the game is at `version` */
    int version;
    double max_speed; /* see verdict_judge_speed() */

    ms_setup setup;           /* START; START_NUMBER uses its key */
    ms_layout *layout;        /* START, or NULL */
    const buffer *source;     /* START: the history of an ended game to try again, or NULL */
    int at_version;           /* of that game; or AT_OPENING */
    game_owner owner;         /* START */
    id salt;                  /* START with an owner: see token_game_id() */
    game_attempt attempt;     /* START with an owner and a layout */
    ms_cell first_dig;        /* of an attempt */
    char player[PLAYER_SIZE]; /* START, PLAYER */
    ms_move *moves;           /* MOVES */
    int move_count;
    bool explain; /* HINT */
    int guess;    /* GUESS */
} change;

/* A change worked out, but not yet stored. */
typedef struct draft {
    snapshot *game;
    buffer history; /* the entries to append; none if the change leaves the game as it was */

    ms_error error;
    int move_index; /* the move that was refused, or else how many were applied, or a source has */
    ms_proof *proof;
    ms_analysis *analysis;
} draft;

static inline bool change_starts_game(const change *wanted)
{
    return wanted->kind == CHANGE_START || wanted->kind == CHANGE_START_NUMBER;
}

/* The change that resigns a game. It holds nothing to free. */
change change_resignation(void);

/* Whether it may take too long for an event loop. `game` is NULL for a start. */
bool change_is_heavy(const change *wanted, const snapshot *game);

/* Works out the change on a copy of `game`, replacing whatever `result` held. */
outcome change_apply(const change *wanted, const snapshot *game, int64_t now_ms, draft *result);

void draft_clear(draft *result);

#endif
