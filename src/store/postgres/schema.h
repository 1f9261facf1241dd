/*
 * The tables, the numbered steps that lead to them, and their locks.
 *
 * Replicas cannot deadlock, because every transaction waits for locks in this order:
 *   1. games' rows, all in one statement, by id; a game's lock covers its chunks and its record
 *   2. PG_LOCK_RANKS
 *   3. PG_LOCK_ROOM
 * Any other row that it needs it takes with SKIP LOCKED, which never waits.
 */
#ifndef STORE_POSTGRES_SCHEMA_H
#define STORE_POSTGRES_SCHEMA_H

#include "store/postgres/connection.h"

typedef enum pg_lock {
    PG_LOCK_SCHEMA = 1,
    PG_LOCK_RANKS = 2, /* held to enter a record */
    PG_LOCK_ROOM = 3,  /* held to create or evict games */
} pg_lock;

/* Takes a lock until the end of the transaction, which it opens if need be. */
void pg_take_lock(pg *db, pg_lock lock);

/* Brings the tables up to date, in a transaction that the caller ends. */
void pg_migrate(pg *db);

#endif
