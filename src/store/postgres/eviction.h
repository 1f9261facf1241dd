/* Which games go, and when. Any replica may do this at any time. */
#ifndef STORE_POSTGRES_EVICTION_H
#define STORE_POSTGRES_EVICTION_H

#include "store/backend.h"
#include "store/postgres/connection.h"

/* The removals of one transaction. */
typedef struct pg_sweep {
    store *owner;
    pg *db;
    int removed[REMOVAL_CAUSES];
    buffer ids; /* of the games removed; the caller's to free */
} pg_sweep;

store_usage pg_read_usage(pg *db);

/* Removes a slice of the games whose time is up. Returns whether more may be waiting. */
bool pg_sweep_expired(pg_sweep *work);

/*
 * Takes PG_LOCK_ROOM and evicts games until `wanted` more would be within the limits. Returns the
 * excess for which it found nothing to evict, and sets `*more` if it stopped at the end of a slice.
 */
store_usage pg_sweep_for_room(pg_sweep *work, store_usage wanted, bool *more);

#endif
