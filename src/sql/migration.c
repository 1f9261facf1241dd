#include "sql/migration.h"

#include "sql/driver.h"

int sql_inspect(sql *db, const sql_schema *known)
{
    int version = db->state ? 0 : db->driver->read_version(db);

    if (version > known->version)
        sql_fail(db, SQL_REJECTED,
                 "it has schema %d, from a newer release; this one knows up to %d", version,
                 known->version);
    return version;
}

int sql_migrate(sql *db, const sql_schema *known)
{
    sql_lock(db, SQL_MIGRATION_LOCK); /* replicas may start together */

    int found = sql_inspect(db, known);
    for (int version = found; version < known->version && !db->state; version++) {
        const sql_step *step = known->steps[version];
        const char *own_part = db->driver == &sql_sqlite_driver ? step->sqlite : step->postgres;

        if (own_part)
            sql_script(db, own_part);
        if (step->common)
            sql_script(db, step->common);
        if (!db->state)
            db->driver->write_version(db, version + 1);
    }
    return found;
}
