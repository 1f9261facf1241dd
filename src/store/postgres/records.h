/* The lists of best times. Failures are left in the connection. */
#ifndef STORE_POSTGRES_RECORDS_H
#define STORE_POSTGRES_RECORDS_H

#include "store/postgres/connection.h"
#include "store/store.h"

/* Gathers a record for pg_records_insert(). */
void pg_records_gather(pg_columns *records, const store_record *record);
void pg_records_insert(pg *db, pg_columns *records);

/* Needs PG_LOCK_RANKS and the game's lock. Returns the rank, or 0 if it is too slow. */
int pg_records_enter(pg *db, const store_record *record, int max_records);

/* Needs the game's lock. */
void pg_records_rename(pg *db, const id *game, const char *player);

/* A transaction of its own. */
void pg_records_remove(pg *db, const store_removal *removal);

/* Cuts every list down to its fastest `max_records`. */
void pg_records_trim_all(pg *db, int max_records);

void pg_records_list(pg *db, store_listing *listing, int max_records);

#endif
