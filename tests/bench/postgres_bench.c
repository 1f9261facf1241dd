/*
 * Stored moves through one replica, beside pgbench's single-row updates on the same cluster.
 * Nothing is pinned: each contender shares every core with its clients and with PostgreSQL.
 */
#include "bench/contest.h"
#include "bench/usage.h"
#include "support/cluster.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* Rounds are joined, so that the new connections of each pgbench run matter little. */
    ROUNDS_JOINED = 4
};

static const char table_sql[] =
    "CREATE TABLE counters (id int PRIMARY KEY, count int NOT NULL);"
    "INSERT INTO counters SELECT id, 0 FROM generate_series(1, 10000) AS id";
static const char pgbench_script[] = "\\set id random(1, 10000)\n"
                                     "UPDATE counters SET count = count + 1 WHERE id = :id\n";

struct total {
    load_tally tally;
    double database_cpu, own_cpu;
};

static double figure_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);

    require(found, "no \"%s\" in %s", label, text);
    return strtod(found + strlen(label), NULL);
}

/* Its own rate is used, which leaves out the time to connect. */
static void run_pgbench(const char *url, int seconds, load_tally *tally)
{
    char clients[32];
    char duration[32];

    (void)snprintf(clients, sizeof clients, "--client=%d", LOAD_CONNECTIONS);
    (void)snprintf(duration, sizeof duration, "--time=%d", seconds);
    process *run = process_run(&(process_options){
        .program = "pgbench",
        .args = LIST("--no-vacuum", "--protocol=prepared", "--file=-", clients, duration, url),
        .input = pgbench_script});
    require(run->status == 0, "pgbench failed: %s", run->errors);
    double transactions = figure_after(run->output, "actually processed: ");

    tally->requests += (int64_t)transactions;
    tally->seconds += transactions / figure_after(run->output, "tps = ");
    process_free(run);
}

static double rate(const struct total *total)
{
    return (double)total->tally.requests / total->tally.seconds;
}

/* A daemon on a database of its own, with a crowd at play on it. */
struct replica {
    test_daemon *server;
    crowd *players;
    struct total moves;
};

static struct replica replica_open(const char *const *args)
{
    test_daemon *server = daemon_start(&(daemon_options){.args = args});
    crowd *players = crowd_gather(server->port, (crowd_options){0});
    load_source load = crowd_moves(players);

    load_run(server->port, &load, contest_warm_up_seconds(), NULL);
    return (struct replica){server, players, {.own_cpu = -usage_cpu_seconds(server->process->pid)}};
}

static void replica_play(struct replica *entry, int seconds, pid_t postmaster)
{
    load_source load = crowd_moves(entry->players);

    entry->moves.database_cpu -= usage_family_cpu_seconds(postmaster);
    load_run(entry->server->port, &load, seconds, &entry->moves.tally);
    entry->moves.database_cpu += usage_family_cpu_seconds(postmaster);
}

static void replica_report(struct replica *entry, const char *name)
{
    struct total *moves = &entry->moves;
    double count = (double)moves->tally.requests;

    moves->own_cpu += usage_cpu_seconds(entry->server->process->pid);
    printf("  %-28s %10.0f %15.1f %13.1f %8.2f\n", name, rate(moves),
           moves->database_cpu * 1e6 / count, moves->own_cpu * 1e6 / count,
           load_p99_ms(&moves->tally));
}

static void replica_close(struct replica *entry)
{
    buffer_free(&entry->moves.tally.latencies_us);
    crowd_free(entry->players);
    daemon_stop(entry->server);
}

START_TEST(postgres)
{
    pid_t postmaster = cluster_postmaster();
    struct replica cached = replica_open(NULL);
    /* One of many replicas: another has always made the game's last move. */
    struct replica uncached = replica_open(LIST("--cache-mb", "0"));
    int seconds = (int)ceil(ROUNDS_JOINED * contest_round_seconds());
    struct total updates = {0};

    cluster_run(cached.server->db, table_sql);
    run_pgbench(cached.server->db, seconds, &(load_tally){0});
    for (int round = 0; round < contest_rounds(); round += ROUNDS_JOINED) {
        replica_play(&cached, seconds, postmaster);
        replica_play(&uncached, seconds, postmaster);
        updates.database_cpu -= usage_family_cpu_seconds(postmaster);
        run_pgbench(cached.server->db, seconds, &updates.tally);
        updates.database_cpu += usage_family_cpu_seconds(postmaster);
    }

    printf("\n%-30s %10s %16s %14s %8s\n", "PostgreSQL", "a second", "database CPU µs",
           "server CPU µs", "p99 ms");
    printf("  %-28s %10.0f %15.1f\n", "pgbench, one UPDATE", rate(&updates),
           updates.database_cpu * 1e6 / (double)updates.tally.requests);
    replica_report(&cached, "minesweeperd, a stored move");
    replica_report(&uncached, "minesweeperd --cache-mb 0");
    target_at_least("stored moves a second, times pgbench", rate(&cached.moves) / rate(&updates),
                    2);
    target_at_least("the same with --cache-mb 0", rate(&uncached.moves) / rate(&updates), 1.3);
    replica_close(&uncached);
    replica_close(&cached);
}

Suite *test_suite(void)
{
    return contest_suite(postgres);
}
