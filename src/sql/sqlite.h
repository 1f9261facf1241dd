/* The SQLite driver. */
#ifndef SQL_SQLITE_H
#define SQL_SQLITE_H

#include "sql/sql.h"

#include <sqlite3.h>

/* `flags` and `vfs` as for sqlite3_open_v2(). Opening can fail like any statement. */
void sql_open_sqlite_on(sql *db, const char *path, int flags, const char *vfs);

static inline void sql_open_sqlite(sql *db, const char *path, int flags)
{
    sql_open_sqlite_on(db, path, flags, NULL);
}

bool sql_sqlite_has_column(sql *db, const char *table, const char *column);

static inline sqlite3 *sql_sqlite_handle(const sql *db)
{
    return db->handle;
}

/* Where the database really is, or NULL for one in memory. */
const char *sql_sqlite_path(const sql *db);

#endif
