/*
 * What the files of the PostgreSQL back end share.
 *
 * Replicas cannot deadlock, because every transaction waits for locks in this order:
 *   1. PG_LOCK_ROOM
 *   2. the rows of the games that it commits to, all in one statement, by id
 *   3. the locks of src/tables, in their own order
 * Expiry and eviction take their games with SKIP LOCKED, which never waits.
 */
#ifndef STORE_POSTGRES_STATE_H
#define STORE_POSTGRES_STATE_H

#include "store/backend.h"
#include "store/postgres/columns.h"

enum {
    PG_LOCK_ROOM = 3 /* held to create games near the limits, and to evict */
};

/* One thread's connection, and what its transaction has done that is told once it commits. */
typedef struct channel {
    sql db;
    unsigned outages; /* the store's count when it last connected */
    int removed[REMOVAL_CAUSES];
    buffer removed_games; /* their ids */
    buffer changed_games;
} channel;

store_usage pg_read_usage(sql *db);

/* As `remove_games` in backend.h, in the transaction of the channel whose connection this is. */
int pg_remove_games(store *db, sql *connection, removal_cause cause, int64_t active_by_ms,
                    int limit, store_usage *excess);

/* As `discard_games` there. */
void pg_discard_games(store *db, sql *connection, const buffer *ids);

/* As store_make_room(), if `usage` is near a limit. */
bool pg_make_room(store *db, sql *connection, store_usage usage, batch *starts);

/* The same for a game that the transaction has created. Without room it declines. */
void pg_make_room_afterwards(store *db, sql *connection, store_request *start);

#endif
