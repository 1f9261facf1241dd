/* For a database that has lost rows. */
#ifndef TABLES_REBUILD_H
#define TABLES_REBUILD_H

#include "game/snapshot.h"
#include "sql/sql.h"

/* Restores what a game's own history tells of the other tables. Call it for every game first. */
void rebuild_from_game(sql *db, const id *game, const snapshot *played);

/*
 * Works out again all that follows from other rows, in the caller's transaction. Returns how many
 * accounts it finds to be missing; all that was theirs is erased.
 */
int64_t rebuild_derived_data(sql *db);

#endif
