/* The memory that one more cached game takes. */
#include "bench/contest.h"
#include "bench/usage.h"
#include "support/metric.h"

#include <stdio.h>

enum {
    MOVES = 100,
    FIRST_GAMES = 50000, /* fill what is of fixed size: the journal, and SQLite's page cache */
    MORE_GAMES = 30000,
};

static void add_games(const test_daemon *server, int count)
{
    crowd_free(crowd_gather(server->port, (crowd_options){.players = count, .moves_made = MOVES}));
}

START_TEST(memory)
{
    test_daemon *server = daemon_start(&(daemon_options){.prepare = contest_pin_server});

    add_games(server, FIRST_GAMES);
    double before = usage_resident_bytes(server->process->pid);
    add_games(server, MORE_GAMES);
    double after = usage_resident_bytes(server->process->pid);
    ck_assert_int_eq(metric_read(server->client, "cache_games"), FIRST_GAMES + MORE_GAMES);

    printf("\nResident memory: %.1f MiB with %d games cached, %.1f MiB with %d\n",
           before / (1 << 20), FIRST_GAMES, after / (1 << 20), FIRST_GAMES + MORE_GAMES);
    target_at_most("memory for a cached expert game of 100 moves, KiB",
                   (after - before) / MORE_GAMES / 1024, 2);
    daemon_stop(server);
}

Suite *test_suite(void)
{
    return contest_suite(memory);
}
