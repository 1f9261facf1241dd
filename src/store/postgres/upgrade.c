#include "store/postgres/upgrade.h"

#include "tables/schema.h"

#include <inttypes.h>

enum {
    LOOKS = 20, /* a tenth of a second apart: a session outlives its server for a moment */
};

/* Every release keeps a connection for notices, which runs only these two statements. */
static int64_t find_replica(sql *db)
{
    return sql_number(db, "SELECT min(pid) FROM pg_stat_activity"
                          " WHERE datname = current_database()"
                          " AND (query LIKE '%LISTEN minesweeper'"
                          "      OR query LIKE 'SELECT pg_notify(''minesweeper'',%')");
}

static void require_no_replica(sql *db, int schema)
{
    int64_t session = find_replica(db);

    for (int look = 1; session && look < LOOKS; look++) {
        sql_script(db, "SELECT pg_sleep(0.1), pg_stat_clear_snapshot()");
        session = find_replica(db);
    }
    if (session)
        sql_fail(db, SQL_REJECTED,
                 "a replica still uses its schema %d (the session with pid %" PRId64
                 "): stop every replica before the upgrade",
                 schema, session);
}

void pg_upgrade(sql *db)
{
    sql_lock(db, SQL_MIGRATION_LOCK); /* or the replica might be one that has just migrated it */

    int schema = sql_inspect(db, &current_schema);
    if (schema > 0 && schema < current_schema.version)
        require_no_replica(db, schema);
    sql_migrate(db, &current_schema);
}
