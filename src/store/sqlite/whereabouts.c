#include "store/sqlite/whereabouts.h"

#include <errno.h>
#include <sys/stat.h>

whereabouts whereabouts_of(const sql *db)
{
    const char *path = sql_sqlite_path(db);
    whereabouts known = {0};
    struct stat found;

    if (path && stat(path, &found) == 0)
        known.database = found.st_ino;
    if (path && stat(sqlite3_filename_wal(path), &found) == 0)
        known.wal = found.st_ino;
    return known;
}

static void check_file(sql *db, const char *path, ino_t known)
{
    struct stat found;
    bool is_gone = stat(path, &found) == 0 ? found.st_ino != known : errno == ENOENT;

    if (known && is_gone)
        sql_fail(db, SQL_UNAVAILABLE, "%s has been moved, replaced or deleted", path);
}

void whereabouts_check(whereabouts known, sql *db)
{
    const char *path = sql_sqlite_path(db);

    if (path) {
        check_file(db, path, known.database);
        check_file(db, sqlite3_filename_wal(path), known.wal);
    }
}
