#include "support/cluster.h"

#include "support/process.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <signal.h>
#include <stdlib.h>

static process *run(const char *program, const char *const *args)
{
    require(getenv("MINESWEEPER_TEST_POSTGRES_CTL"), "run this test with `make check-postgres`");

    process *child = process_run(&(process_options){.program = program, .args = args});
    require(child->status == 0, "%s failed: %s", program, child->errors);
    return child;
}

static process *run_sql(const char *url, const char *statements)
{
    return run("psql", LIST("-XqtA", "--dbname", url, "--command", statements));
}

void cluster_control(const char *action)
{
    process_free(run(getenv("MINESWEEPER_TEST_POSTGRES_CTL"), LIST(action, "--mode=immediate")));
}

int64_t cluster_run(const char *url, const char *statements)
{
    process *psql = run_sql(url, statements);
    int64_t number = strtoll(psql->output, NULL, 10);

    process_free(psql);
    return number;
}

void cluster_signal_sessions(const char *url, int signal_number)
{
    process *psql = run_sql(url, "SELECT pid FROM pg_stat_activity WHERE datname ="
                                 " current_database() AND application_name = 'minesweeperd'");
    char *rest = psql->output;

    for (long pid; (pid = strtol(rest, &rest, 10)) > 0;)
        (void)kill((pid_t)pid, signal_number); /* it may have ended meanwhile */
    process_free(psql);
}

void cluster_check(const char *url)
{
    static const char faults[] =
        "SET search_path = minesweeper; SELECT"
        " (SELECT (count(*), coalesce(sum(size), 0)) <>"
        "         (SELECT coalesce(sum(games), 0), coalesce(sum(bytes), 0) FROM usage)"
        "  FROM games WHERE NOT kept)::int * 1000000 +"
        " (SELECT count(*) FROM games FULL JOIN"
        "  (SELECT game FROM records UNION"
        "   SELECT game FROM bests WHERE pinned AND game IN (SELECT id FROM games)) AS needed"
        "  ON id = game"
        "  WHERE kept IS DISTINCT FROM (game IS NOT NULL)) * 1000 +"
        " (SELECT deadlocks FROM pg_stat_database WHERE datname = current_database())";
    int64_t found = cluster_run(url, faults);

    require(found == 0, "%d wrong totals, %d games wrongly kept or not, and %d deadlocks",
            (int)(found / 1000000), (int)(found / 1000 % 1000), (int)(found % 1000));
}

pid_t cluster_postmaster(void)
{
    const char *folder = getenv("MINESWEEPER_TEST_POSTGRES_DATA");
    char path[SCRATCH_PATH_SIZE];

    require(folder, "run this under tests/support/with-postgres");
    char *text = scratch_read(scratch_path(path, folder, "postmaster.pid"), NULL);
    pid_t pid = (pid_t)strtol(text, NULL, 10);
    free(text);
    return pid;
}
