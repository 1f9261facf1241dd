/*
 * A game of either kind at one revision. Once shared it never changes, so any thread may read it
 * without a lock; a change is made on a copy.
 */
#ifndef GAME_SNAPSHOT_H
#define GAME_SNAPSHOT_H

#include "store/store.h"

#include <minesweeper/game.h>
#include <minesweeper/number.h>

#include <stdatomic.h>

enum {
    PLAYER_SIZE = STORE_PLAYER_SIZE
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

typedef struct snapshot {
    atomic_int references;
    game_kind kind;
    uint32_t revision; /* counts every change; the version counts only moves */
    int record_rank;   /* the place that its record took, or 0 */
    int64_t active_ms; /* its start or last move */

    ms_game *minesweeper;
    ms_stats stats; /* once it has ended */
    ms_number number;
    char player[PLAYER_SIZE];
    int namings; /* how often `player` has changed */
} snapshot;

/* These two return the only reference, or NULL when out of memory. */
snapshot *snapshot_new(game_kind kind, int64_t started_ms);
snapshot *snapshot_copy(const snapshot *game);

/* These two accept NULL. */
snapshot *snapshot_retain(snapshot *game);
void snapshot_release(snapshot *game);

/* Works out `stats` if the game has ended. Follows the last move made on an unshared snapshot. */
ms_error snapshot_settle(snapshot *game);

ms_status snapshot_status(const snapshot *game);
bool snapshot_has_ended(const snapshot *game);
int snapshot_version(const snapshot *game);

/* The cells of its board; 0 for the number game. */
int snapshot_cells(const snapshot *game);

/* The bytes of memory that it holds. */
size_t snapshot_footprint(const snapshot *game);

#endif
