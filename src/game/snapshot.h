/*
 * A game of either kind at one revision. Once shared it never changes, so any thread may read it
 * without a lock; a change is made on a copy.
 */
#ifndef GAME_SNAPSHOT_H
#define GAME_SNAPSHOT_H

#include "base/id.h"

#include <minesweeper/game.h>
#include <minesweeper/number.h>

#include <limits.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PLAYER_SIZE = 32 * 4 + 1, /* 32 code points and a terminator */
    /* Up to here, even a flood of the whole board takes about as long as a request does. */
    LIGHT_BOARD_CELLS = 2500,
    ATTEMPT_MOST_CELLS = 2500,
};

typedef enum game_kind {
    GAME_MINESWEEPER,
    GAME_NUMBER,
} game_kind;

enum {
    GAME_KINDS = GAME_NUMBER + 1
};

/* By kind, ending with NULL. */
extern const char *const game_kind_names[];

/* In place of a record's rank: the game's owner was banned when it was won. */
#define RECORD_BARRED (-1)

/* The account that a game belongs to, if any. */
typedef struct game_owner {
    bool exists;
    bool is_bot;
    id account;
} game_owner;

/* The challenge that a game is an attempt at, if any: all that a move has to know of it. */
typedef struct game_attempt {
    bool exists;
    bool shares_board; /* with the other entrants, and so is sealed: see sight.h */
    bool is_race;
    id challenge;
    int board;         /* from 1 */
    int64_t closes_ms; /* at the latest */
} game_attempt;

/* A challenge's board: see deal.h. */
typedef struct dealt_board {
    int first_cell;
    uint8_t mines[ATTEMPT_MOST_CELLS / CHAR_BIT + 1]; /* see mine_bits.h */
} dealt_board;

typedef struct snapshot {
    atomic_int references;
    game_kind kind;
    uint32_t revision;  /* counts every change; the version counts only moves */
    int record_rank;    /* the place that its record took, or 0 */
    int64_t active_ms;  /* its start, last move or pause */
    int64_t stopped_ms; /* the length of its earlier pauses */
    bool is_paused;
    uint8_t too_fast; /* see verdict.h */
    game_owner owner;
    game_attempt attempt;
    char *cells_as_left; /* of a lost attempt: its board before the other mines were shown */

    ms_game *minesweeper;
    ms_stats stats; /* once it has ended */
    ms_number number;
    char player[PLAYER_SIZE];
    int namings; /* how often `player` has changed */

    size_t room_size;
    max_align_t room[]; /* a copy has `minesweeper` here, which spares each move an allocation */
} snapshot;

/* These two return the only reference, or NULL when out of memory. */
snapshot *snapshot_new(game_kind kind, int64_t started_ms);
snapshot *snapshot_copy(const snapshot *game);

/* These two accept NULL. */
snapshot *snapshot_retain(snapshot *game);
void snapshot_release(snapshot *game);

/* Makes a move of Minesweeper on an unshared snapshot. */
ms_error snapshot_play(snapshot *game, const ms_move *move);

/* Works out `stats` if the game has ended. Follows the last move made on an unshared snapshot. */
ms_error snapshot_settle(snapshot *game);

/* Makes an unshared snapshot active at `now_ms`, which is no earlier than it was. Ends a pause. */
void snapshot_wake(snapshot *game, int64_t now_ms);

/* The time to give the engine, which never learns of pauses: they are cut out of its clock. */
static inline int64_t snapshot_clock_ms(const snapshot *game, int64_t now_ms)
{
    return (game->is_paused ? game->active_ms : now_ms) - game->stopped_ms;
}

/* Of a Minesweeper game. */
static inline ms_state snapshot_state(const snapshot *game, int64_t now_ms)
{
    return ms_game_state(game->minesweeper, snapshot_clock_ms(game, now_ms));
}

ms_status snapshot_status(const snapshot *game);
bool snapshot_has_ended(const snapshot *game);
int snapshot_version(const snapshot *game);

/* Whether it is an attempt whose time to close has come. An overdue one is still in play. */
bool snapshot_is_past_close(const snapshot *game, int64_t now_ms);
bool snapshot_is_overdue(const snapshot *game, int64_t now_ms);

/* The cells of its board; 0 for the number game. */
int snapshot_cells(const snapshot *game);

/* The bytes of memory that it holds. */
size_t snapshot_footprint(const snapshot *game);

#endif
