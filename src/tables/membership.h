/* What befalls an account as a whole, and so reaches into many tables. */
#ifndef TABLES_MEMBERSHIP_H
#define TABLES_MEMBERSHIP_H

#include "tables/accounts.h"

/* Makes sure that one more account is within `most`, erasing a forsaken one if need be. */
bool membership_make_room(sql *db, int64_t most, int64_t now_ms);

/* ---- These need the account's lock, and keep `member` up to date. ---- */

/* False, with nothing changed, if the name is taken. An empty name is none. */
bool membership_rename(sql *db, account *member, const char *name, const char *folded_name);

void membership_set_standing(sql *db, account *member, standing given);

/* Erases all but its games. Those follow in transactions that do not hold its lock: see below. */
void membership_erase(sql *db, const account *member);

/* ---- These do not. ---- */

/* Has the store remove a slice of an erased account's games. Returns whether more may be left. */
bool membership_discard_games(sql *db, const id *erased, buffer *removed_games);

/* Finds an erased account whose games are still to go. */
bool membership_find_erased(sql *db, id *found);

/* Takes a game out of the records, its owner's history and the leaderboards. False if in none. */
bool membership_withdraw_game(sql *db, const id *game);

#endif
