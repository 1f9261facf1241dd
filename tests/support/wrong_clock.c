#include "support/wrong_clock.h"

#include "support/cluster.h"
#include "support/fixture.h"

#include <stdio.h>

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

/* The library that the `faketime` command preloads. The command itself would hide the daemon. */
static const char *preload_setting(void)
{
    static char setting[SCRATCH_PATH_SIZE];
    process *asked = process_run(&(process_options){
        .program = "faketime", .args = LIST("-m", "now", "printenv", "LD_PRELOAD")});

    require(asked->status == 0, "these tests need faketime");
    (void)snprintf(setting, sizeof setting, "LD_PRELOAD=%.*s", (int)strcspn(asked->output, "\n"),
                   asked->output);
    process_free(asked);
    return setting;
}

void restart_with_clock(int seconds)
{
    char offset[32];
    const char *env[] = {NULL, offset, "FAKETIME_DONT_FAKE_MONOTONIC=1",
                         "ASAN_OPTIONS=verify_asan_link_order=0", NULL};

    (void)snprintf(offset, sizeof offset, "FAKETIME=%+d", seconds);
    if (strstr(server->db, "://"))
        shift_database_clock(seconds);
    else
        env[0] = preload_setting();
    server->options.env = env;
    daemon_restart(server);
    server->options.env = NULL;
}
