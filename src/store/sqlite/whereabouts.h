/* Whether an open database is still where the next start will look for it. */
#ifndef STORE_SQLITE_WHEREABOUTS_H
#define STORE_SQLITE_WHEREABOUTS_H

#include "sql/sqlite.h"

#include <sys/types.h>

typedef struct whereabouts {
    ino_t database, wal;
} whereabouts;

/* Of a database that has been read, and so has its WAL. */
whereabouts whereabouts_of(const sql *db);

/* Fails `db` if either file is not in its place. SQLite itself would go on writing to it. */
void whereabouts_check(whereabouts known, sql *db);

#endif
