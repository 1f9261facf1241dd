/* This build beside another, such as the last release's, on the same load in the same run. */
#include "bench/contest.h"

#include <stdlib.h>

static void compare(const char *title, load_source (*load)(crowd *), const char *baseline)
{
    test_daemon *other =
        daemon_start(&(daemon_options){.program = baseline, .prepare = contest_pin_server});
    venue before = {other, crowd_gather(other->port, (crowd_options){0})};
    venue now = venue_open(NULL);
    contender both[] = {venue_enter(&before, "the baseline", load),
                        venue_enter(&now, "this build", load)};

    contest_run(title, both, LENGTH_OF(both));
    target_at_least("requests a CPU second, times the baseline", both[0].cpu_us / both[1].cpu_us,
                    1.2);
    venue_close(&now);
    venue_close(&before);
}

START_TEST(baseline)
{
    const char *program = getenv("BASELINE");

    require(program && *program, "name the other daemon: make bench-baseline BASELINE=PATH");
    compare("Stored moves", crowd_moves, program);
    compare("State reads", crowd_reads, program);
}

Suite *test_suite(void)
{
    return contest_suite(baseline);
}
