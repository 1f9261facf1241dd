/* Games' rows, a batch to a statement. Failures are left in the connection. */
#ifndef STORE_POSTGRES_GAMES_H
#define STORE_POSTGRES_GAMES_H

#include "store/backend.h"
#include "store/postgres/connection.h"

/* Gathers a game for pg_games_insert(), which returns how many were new, with their ids as rows. */
void pg_games_gather(pg_columns *games, const stored_game *game);
int pg_games_insert(pg *db, pg_columns *games);

/* These two set each commit's result, which holds only once the transaction has committed. */
void pg_games_create(pg *db, store_commit **commits, size_t count);

/* Reorders `commits`. Adds the games whose tails have grown long to `long_tails`. */
void pg_games_append(pg *db, store_commit **commits, size_t count, pg_columns *long_tails);

/* Turns the tails of those games into chunks. */
void pg_games_seal(pg *db, pg_columns *long_tails);

/* Serves a list of loads. */
void pg_games_load(pg *db, store_request *batch);

#endif
