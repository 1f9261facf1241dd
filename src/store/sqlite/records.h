/* The lists of best times. Failures are left in the connection. */
#ifndef STORE_SQLITE_RECORDS_H
#define STORE_SQLITE_RECORDS_H

#include "store/sqlite/sql.h"
#include "store/store.h"

/* What records_read() expects a query to begin with. */
#define RECORD_COLUMNS                                                                             \
    "game, difficulty, no_guess, player, time_ms, date_ms, score, hints_used, bbbv"

/* Enters the record of a game whose row is up to date. Returns its rank, or 0 if it is too slow. */
int records_enter(sql *db, const store_record *record, int max_records);

void records_rename(sql *db, const id *game, const char *player);
void records_remove(sql *db, const store_removal *removal);

/* Cuts every list down to its fastest `max_records`. */
void records_trim_all(sql *db, int max_records);

void records_list(sql *db, store_listing *listing);
void records_read(sql *db, sqlite3_stmt *row, store_record *record);

#endif
