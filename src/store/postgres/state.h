/* What the files of the PostgreSQL back end share. tables/locks.h has the order of the locks. */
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
