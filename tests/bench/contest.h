/* Servers measured side by side. Each has one core, and the load has another. */
#ifndef TESTS_BENCH_CONTEST_H
#define TESTS_BENCH_CONTEST_H

#include "bench/crowd.h"
#include "support/daemon.h"
#include "support/suite.h"

#include <sched.h>

/* No two share a process, so all that a process does, in its rounds or between them, counts. */
typedef struct contender {
    const char *name;
    pid_t pid;
    int port;
    load_source load;
    double cpu_us; /* out: for one request */
    double p99_ms; /* out */
} contender;

/* Warms each up, gives them rounds in turn, and prints a table of the results. */
void contest_run(const char *title, contender *contenders, int count);

/* From $BENCH_ROUNDS and $BENCH_SECONDS. */
int contest_rounds(void);
double contest_round_seconds(void);
double contest_warm_up_seconds(void);

/* Moves the calling process to the servers' core. */
void contest_pin_server(void);

/* Moves the calling thread to the load's core, and returns the cores that it had. */
cpu_set_t contest_pin_load(void);
void contest_run_on(const cpu_set_t *cores);

/* The daemon, on the servers' core, with a crowd at play on it. */
typedef struct venue {
    test_daemon *daemon;
    crowd *players;
} venue;

venue venue_open(const char *const *args);
contender venue_enter(const venue *place, const char *name, load_source (*load)(crowd *players));
void venue_close(const venue *place);

/* Each prints a figure beside its target. A miss is reported, and is no failure of the run. */
void target_at_least(const char *what, double figure, double target);
void target_at_most(const char *what, double figure, double target);

/* A suite of one test with no time limit: the benchmarks borrow the tests' runner and tools. */
Suite *contest_suite(const TTest *benchmark);

#endif
