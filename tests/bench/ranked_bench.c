/* A stored move when half the games are owned and ranked, against the load that has none. */
#include "bench/contest.h"
#include "bench/full_lists.h"
#include "support/metric.h"

#include <stdio.h>

/* Every list is full, and of slower times, so that each ranked win has to enter its own. */
static venue open_ranked(void)
{
    static const char *const env[] = {SAME_KEY, NULL};
    /* A script begins with a batch, which would make its win too fast for a leaderboard. */
    static const char *const args[] = {"--max-record-speed", "1000", NULL};

    test_daemon *server =
        daemon_start(&(daemon_options){.args = args, .env = env, .prepare = contest_pin_server});
    full_lists_restart_with(server, HOUR_MS);
    return (venue){server, crowd_gather(server->port, (crowd_options){.is_half_ranked = true})};
}

static int64_t counted_wins(const venue *place, const char *list)
{
    char series[64];

    (void)snprintf(series, sizeof series, "%s_wins_total{verdict=\"counted\"}", list);
    return metric_read(place->daemon->client, series);
}

START_TEST(ranked)
{
    venue plain = venue_open(NULL);
    venue mixed = open_ranked();
    contender both[] = {venue_enter(&plain, "unowned and unranked", crowd_moves),
                        venue_enter(&mixed, "half owned and ranked", crowd_moves)};

    contest_run("Stored moves", both, LENGTH_OF(both));
    int64_t records = counted_wins(&mixed, "record");
    int64_t places = counted_wins(&mixed, "leaderboard");
    require(records > 0 && places > 0, "no win was counted");
    printf("  wins that became records: %lld; that counted for leaderboards: %lld\n",
           (long long)records, (long long)places);
    target_at_least("moves a CPU second on the ranked load, times the other",
                    both[0].cpu_us / both[1].cpu_us, 0.9);
    venue_close(&mixed);
    venue_close(&plain);
}

Suite *test_suite(void)
{
    return contest_suite(ranked);
}
