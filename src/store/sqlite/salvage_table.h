/* Copying the rows that can still be reached from one SQLite database into another. */
#ifndef STORE_SQLITE_SALVAGE_TABLE_H
#define STORE_SQLITE_SALVAGE_TABLE_H

#include "sql/sql.h"

/*
 * Copies the columns that both have, so `from` may have an older schema, or lack the table. `rowid`
 * is the name of its first column if that is an INTEGER PRIMARY KEY, or else NULL. Returns whether
 * the table was sound.
 */
bool salvage_table(sql *from, int schema, sql *to, const char *table, const char *rowid);

#endif
