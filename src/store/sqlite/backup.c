/* `minesweeperd backup`: a copy of a sound SQLite file, which a server may be using. */
#include "store/sqlite/file.h"
#include "store/sqlite/file_copy.h"
#include "store/sqlite/journal_scan.h"
#include "store/sqlite/location.h"
#include "store/sqlite/soundness.h"
#include "store/store.h"

#include <sys/stat.h>

/* Whether `path` is the database or one of the files beside it, by whatever name. */
static bool is_part_of(const char *database, const char *path)
{
    static const char *const suffixes[] = {"", "-wal", "-shm", ".lock", NULL};
    struct stat target;
    struct stat part;
    bool same = false;

    if (stat(path, &target) != 0)
        return false;
    for (const char *const *suffix = suffixes; *suffix && !same; suffix++) {
        buffer name = {0};

        buffer_add_format(&name, "%s%s", database, *suffix);
        same = buffer_text(&name) && stat(name.data, &part) == 0 && part.st_dev == target.st_dev &&
               part.st_ino == target.st_ino;
        buffer_free(&name);
    }
    return same;
}

bool store_backup(const char *location, const char *to, failure *why)
{
    sql db;

    if (location_is_url(location))
        return failure_set(why, "only a SQLite file can be backed up; for PostgreSQL use pg_dump");

    int schema = database_file_open_unlocked(&db, location);
    if (!db.state && is_part_of(sqlite3_db_filename(sql_sqlite_handle(&db), "main"), to))
        sql_fail(&db, SQL_REJECTED, "the copy would replace the database itself");
    soundness_require(&db, schema);
    if (!db.state && !journal_scan_run(&(journal_scan){.format = journal_format_of(schema)}, &db))
        sql_fail(&db, SQL_DAMAGED, "its journal is damaged");
    file_copy_write(&db, to);
    sql_close(&db);
    return !db.state || failure_set(why, "cannot back up %s: %s%s", location_label(location),
                                    db.why.text, database_file_advice(db.state));
}
