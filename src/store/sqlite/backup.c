/* `minesweeperd backup`: a copy of a sound SQLite file, which a server may be using. */
#include "store/sqlite/file.h"
#include "store/sqlite/file_copy.h"
#include "store/sqlite/location.h"
#include "store/sqlite/new_file.h"
#include "store/sqlite/soundness.h"
#include "store/store.h"

bool store_backup(const char *location, const char *to, failure *why)
{
    sql db;

    if (location_is_url(location))
        return failure_set(why, "only a SQLite file can be backed up; for PostgreSQL use pg_dump");

    int schema = database_file_open_unlocked(&db, location);
    if (!db.state && new_file_would_replace(to, sql_sqlite_path(&db)))
        sql_fail(&db, SQL_REJECTED, "the copy would replace the database itself");
    soundness_require(&db, schema);
    file_copy_write(&db, to);
    sql_close(&db);
    return !db.state || failure_set(why, "cannot back up %s: %s%s", location_label(location),
                                    db.why.text, database_file_advice(db.state));
}
