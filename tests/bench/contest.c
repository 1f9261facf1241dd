#include "bench/contest.h"

#include "bench/usage.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Long enough for a JIT to settle, and for a journal to reach the length at which it folds. */
    WARM_UP_ROUNDS = 10
};

struct score {
    load_tally tally;
    double cpu_at_start;
};

static double setting(const char *name)
{
    const char *text = getenv(name);
    char *end = NULL;

    require(text, "set %s, as `make bench` does", name);
    double value = strtod(text, &end);
    require(value > 0 && value <= 1000 && *end == '\0', "%s must be above 0, up to 1000", name);
    return value;
}

int contest_rounds(void)
{
    double rounds = setting("BENCH_ROUNDS");

    require(rounds == (int)rounds, "BENCH_ROUNDS must be a whole number");
    return (int)rounds;
}

double contest_round_seconds(void)
{
    return setting("BENCH_SECONDS");
}

double contest_warm_up_seconds(void)
{
    return WARM_UP_ROUNDS * contest_round_seconds();
}

void contest_run_on(const cpu_set_t *cores)
{
    require(sched_setaffinity(0, sizeof *cores, cores) == 0, "cannot choose a core");
}

/* Keeps to the first or the last of the cores allowed, and returns them all. */
static cpu_set_t pin(bool to_last)
{
    cpu_set_t allowed;
    cpu_set_t chosen;
    int core = to_last ? CPU_SETSIZE - 1 : 0;

    require(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "cannot list the cores");
    while (!CPU_ISSET(core, &allowed))
        core += to_last ? -1 : 1;
    CPU_ZERO(&chosen);
    CPU_SET(core, &chosen);
    contest_run_on(&chosen);
    return allowed;
}

void contest_pin_server(void)
{
    pin(false);
}

cpu_set_t contest_pin_load(void)
{
    return pin(true);
}

static void print_row(contender *entry, struct score *score)
{
    load_tally *tally = &score->tally;
    double cpu_seconds = usage_cpu_seconds(entry->pid) - score->cpu_at_start;
    double requests = (double)tally->requests;

    entry->cpu_us = cpu_seconds * 1e6 / requests;
    entry->p99_ms = load_p99_ms(tally);
    printf("  %-28s %10.0f %8.2f %5.0f%% %8.2f %11.1f %8.0f\n", entry->name,
           requests / tally->seconds, entry->cpu_us, 100 * cpu_seconds / tally->seconds,
           entry->p99_ms, usage_resident_bytes(entry->pid) / (1 << 20),
           (double)tally->reply_bytes / requests);
}

void contest_run(const char *title, contender *contenders, int count)
{
    struct score *scores = allocated(calloc((size_t)count, sizeof *scores));
    cpu_set_t allowed = contest_pin_load();

    printf("\n%-30s %10s %9s %6s %8s %11s %8s\n", title, "requests/s", "CPU µs", "busy", "p99 ms",
           "memory MiB", "reply B");
    for (int i = 0; i < count; i++) {
        load_run(contenders[i].port, &contenders[i].load, contest_warm_up_seconds(), NULL);
        scores[i].cpu_at_start = usage_cpu_seconds(contenders[i].pid);
    }
    for (int turn = 0; turn < contest_rounds() * count; turn++) {
        int i = turn % count;

        load_run(contenders[i].port, &contenders[i].load, contest_round_seconds(),
                 &scores[i].tally);
    }
    for (int i = 0; i < count; i++) {
        print_row(&contenders[i], &scores[i]);
        buffer_free(&scores[i].tally.latencies_us);
    }
    contest_run_on(&allowed);
    free(scores);
}

venue venue_open(const char *const *args)
{
    test_daemon *server =
        daemon_start(&(daemon_options){.args = args, .prepare = contest_pin_server});

    return (venue){server, crowd_gather(server->port, (crowd_options){0})};
}

contender venue_enter(const venue *place, const char *name, load_source (*load)(crowd *players))
{
    return (contender){.name = name,
                       .pid = place->daemon->process->pid,
                       .port = place->daemon->port,
                       .load = load(place->players)};
}

void venue_close(const venue *place)
{
    crowd_free(place->players);
    daemon_stop(place->daemon);
}

static void print_target(const char *what, double figure, const char *sign, double target, bool met)
{
    printf("%-56s %8.2f   target %s %-5g %s\n", what, figure, sign, target, met ? "met" : "MISSED");
}

void target_at_least(const char *what, double figure, double target)
{
    print_target(what, figure, "≥", target, figure >= target);
}

void target_at_most(const char *what, double figure, double target)
{
    print_target(what, figure, "≤", target, figure <= target);
}

Suite *contest_suite(const TTest *benchmark)
{
    Suite *suite = suite_create(benchmark->name);
    TCase *only = suite_add_case(suite, benchmark->name);

    tcase_set_timeout(only, 0);
    tcase_add_test(only, benchmark);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    return suite;
}
