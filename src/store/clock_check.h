/* What a start makes of a clock that is far ahead of the last move, or behind it. */
#ifndef STORE_CLOCK_CHECK_H
#define STORE_CLOCK_CHECK_H

#include "store/store.h"

/* When a game was last active, or 0. `select` finds that among the games with `ended` = ?1. */
int64_t store_find_last_move(sql *connection, const char *select);

/*
 * Warns of a clock that looks wrong. If it is ahead, expiry is put off. If it is behind, the rows
 * of games in play that were active after the time returned are noted for store_take_mistimed();
 * otherwise that time is INT64_MAX.
 */
int64_t store_check_clock(store *db, sql *connection, int64_t last_move_ms);

#endif
