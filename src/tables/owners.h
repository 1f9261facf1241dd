/*
 * Whose each stored game is. The game log takes a game out of here as it removes it, and leaves the
 * history of one that was unfinished in `abandoned`, so that its result can still be written. On
 * PostgreSQL it does the same when a move hits a mine: see `hits_mine` in store/store.h.
 */
#ifndef TABLES_OWNERS_H
#define TABLES_OWNERS_H

#include "sql/sql.h"

void owners_add(sql *db, const id *game, const id *owner);

/* Adds the ids of up to `most` of an account's games to an array. Returns how many. */
int owners_list_games(sql *db, const id *owner, int most, buffer *games);

bool owners_have_abandoned(sql *db);
bool owners_is_abandoned(sql *db, const id *game);

/* Adds its bytes to `history`, if the game is among them. */
void owners_read_abandoned(sql *db, const id *game, buffer *history);

/* Takes one abandoned game, adding its bytes to `history`; false if none is free. */
bool owners_take_abandoned(sql *db, id *game, buffer *history);

#endif
