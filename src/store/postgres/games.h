/* Games' rows, a batch to a statement. Failures are left in the connection. */
#ifndef STORE_POSTGRES_GAMES_H
#define STORE_POSTGRES_GAMES_H

#include "store/backend.h"
#include "store/postgres/columns.h"

/* In SQL, the whole history of the row that a statement calls `game`. */
#define PG_HISTORY                                                                                 \
    "(SELECT coalesce(string_agg(bytes, '' ORDER BY position), '') FROM chunks"                    \
    " WHERE chunks.game = game.id) || game.tail"

/* These three reorder the requests and set their results, which hold once all is committed. */
void pg_games_create(sql *db, batch starts);
void pg_games_load(sql *db, batch loads);

/* Adds the games whose tails have grown long to `long_tails`, unless that is NULL. */
void pg_games_append(sql *db, batch moves, pg_columns *long_tails);

/*
 * Follows that in its transaction: see `hits_mine` in store.h. As part of the same statement, it
 * would miss a chunk that was sealed while the statement waited for a row.
 */
void pg_games_note_losses(sql *db, batch moves);

/* Turns the tails of those games into chunks. */
void pg_games_seal(sql *db, pg_columns *long_tails);

#endif
