/*
 * Each account's best win in each category and period: the rows of the leaderboards. The games of
 * the first PINNED_PLACES of an all-time leaderboard are pinned, which keeps their replays.
 */
#ifndef TABLES_BESTS_H
#define TABLES_BESTS_H

#include "tables/accounts.h"
#include "tables/plays.h"

enum {
    PINNED_PLACES = 10000,
    BEST_BYTES = 200, /* what the row of a month, a week or a day counts towards --max-db-mb */
};

/* In a statement on `games`: whether a leaderboard needs the game kept. */
#define GAME_IS_PINNED SQL_HAS_ROW("bests WHERE game = games.id AND pinned")

/* ---- These need the account's lock. ---- */

/* Enters a counted win wherever it is the account's best. */
void bests_enter(sql *db, const account *owner, const play *win, int utc_offset_minutes);

/* Shows, hides or marks the account's entries, to suit the standing that it now has. */
void bests_follow_standing(sql *db, const account *owner);

/* Puts the account's next best in place of a game, whose row in `plays` has gone. */
void bests_withdraw_game(sql *db, const account *owner, const id *game);

void bests_remove_all(sql *db, const account *owner);

/* ---- These do not. ---- */

/* Finds the account that has the game as a best. */
bool bests_find_owner(sql *db, const id *game, id *owner);

/* Enters them all in the counts of ranks.h and in the totals, which must be empty. */
void bests_count_all(sql *db);

/* For making room: when the earliest period ended (0 if none has), and removing the oldest rows. */
int64_t bests_oldest_ms(sql *db, int64_t now_ms);
int64_t bests_purge(sql *db, int64_t until_ms, int most);

#endif
