#include "support/wrong_clock.h"

#include "support/cluster.h"
#include "support/fixture.h"
#include "support/stored.h"

#include <stdio.h>
#include <time.h>

static void shift_database_clock(int seconds)
{
    char statements[512];

    (void)snprintf(statements, sizeof statements,
                   "DO $$ BEGIN IF to_regproc('true_clock') IS NULL THEN"
                   "  ALTER FUNCTION clock_timestamp RENAME TO true_clock; END IF; END $$;"
                   "CREATE OR REPLACE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz"
                   " LANGUAGE sql RETURN true_clock() + interval '%d s'",
                   seconds);
    cluster_run(server->db, statements);
}

void restart_with_clock(int seconds)
{
    if (stored_is_postgres())
        shift_database_clock(seconds);
    else
        server->options.clock_shift_s = seconds;
    daemon_restart(server);
    server->options.clock_shift_s = 0;
}

void restart_before_midnight(int seconds)
{
    time_t midnight = timegm(&(struct tm){.tm_year = 127, .tm_mday = 31, .tm_hour = 15});

    restart_with_clock((int)(midnight - seconds - time(NULL)));
}
