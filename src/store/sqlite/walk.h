/* Reading the rows of a table that may have damaged pages. Damage fails no statement here. */
#ifndef STORE_SQLITE_WALK_H
#define STORE_SQLITE_WALK_H

#include "sql/sqlite.h"

typedef void row_visitor(void *context, sql_rows *row);

/*
 * Visits every row that can be reached, and returns whether that was all. `select` lists the rows
 * whose rowid is at least ?1, in that order, with the rowid first.
 */
bool walk_by_rowid(sql *db, const char *select, row_visitor *visit, void *context);

/* For any other statement, without parameters or ORDER BY: reads up to damage from either end. */
bool walk_from_both_ends(sql *db, const char *select, row_visitor *visit, void *context);

#endif
