/*
 * What a reader may see of a game of Minesweeper. Until a challenge closes, its attempts are sealed
 * if all its entrants have the same boards: nothing tells of a mine that the player did not hit.
 */
#ifndef GAME_SIGHT_H
#define GAME_SIGHT_H

#include "game/snapshot.h"

/* When a game is looked at. Knowing less only ever hides more. */
typedef struct viewpoint {
    int64_t now_ms;
    int64_t closed_early_ms; /* when its race closed, if that was before its time; else 0 */
} viewpoint;

typedef struct sight {
    ms_view view;
    const ms_stats *stats; /* NULL unless they may be shown */
    bool is_sealed;

    /* Of an attempt's challenge. */
    bool is_closed;
    int64_t closes_ms;
} sight;

sight sight_of(const snapshot *game, viewpoint when);

/* The same `is_sealed`, for a game of which only this is at hand. */
bool sight_is_sealed(const game_attempt *attempt, viewpoint when);

/* At the latest. */
int64_t sight_seal_ends_ms(const game_attempt *attempt);

/* Whether `closed_early_ms` could make a difference, which only the tables know. */
bool sight_depends_on_race(const snapshot *game);

#endif
