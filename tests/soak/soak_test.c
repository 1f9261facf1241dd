/*
 * A steady mix of play, accounts, challenges, races, bad requests and dropped connections, for
 * $MINESWEEPER_SOAK_SECONDS. The limits are small, so that games and old rows are removed all
 * along, and nothing may keep growing.
 */
#include "base/clock.h"
#include "soak/member_visits.h"
#include "support/daemon.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void (*const habits[])(const visitor *) = {
    visit, visit, visit, visit, visit_as_member, visit_as_member, run_a_race,
};

enum {
    VISITORS = LENGTH_OF(habits),
    VISIT_MS = 40, /* a set pace, since what the store holds in memory follows the pace */
    PHASES = 10,
    MOST_SECONDS = 2000,   /* Check fails a test whose microseconds overflow an int */
    WARM_PHASES = 4,       /* for the cache and the database to fill */
    SPARE_DESCRIPTORS = 4, /* SQLite opens some files only when it first needs them */
    ALLOWED_GROWTH_PERCENT = 10,
};

typedef struct shift {
    pthread_t thread;
    visitor visitor;
    int64_t end_us;
} shift;

static int soak_seconds(void)
{
    const char *text = getenv("MINESWEEPER_SOAK_SECONDS");
    long seconds = text ? strtol(text, NULL, 10) : 0;

    if (seconds < PHASES || seconds > MOST_SECONDS) {
        (void)fprintf(stderr, "MINESWEEPER_SOAK_SECONDS must be from %d to %d\n", PHASES,
                      MOST_SECONDS);
        exit(EXIT_FAILURE);
    }
    return (int)seconds;
}

static void *work_shift(void *context)
{
    shift *turn = context;

    turn->visitor.client = client_open(turn->visitor.port);
    for (int64_t began_us; (began_us = clock_monotonic_us()) < turn->end_us;) {
        habits[turn->visitor.number](&turn->visitor);
        turn->visitor.visits++;
        client_forget(turn->visitor.client);

        int64_t spent_ms = (clock_monotonic_us() - began_us) / 1000;
        if (spent_ms < VISIT_MS)
            sleep_ms(VISIT_MS - (int)spent_ms);
    }
    client_close(turn->visitor.client);
    return NULL;
}

static void run_phase(shift shifts[VISITORS])
{
    int64_t end_us = clock_monotonic_us() + (int64_t)soak_seconds() * 1000000 / PHASES;

    for (int i = 0; i < VISITORS; i++) {
        shifts[i].end_us = end_us;
        ck_assert_int_eq(pthread_create(&shifts[i].thread, NULL, work_shift, &shifts[i]), 0);
    }
    for (int i = 0; i < VISITORS; i++)
        ck_assert_int_eq(pthread_join(shifts[i].thread, NULL), 0);
}

static size_t count_descriptors(const test_daemon *server)
{
    char pattern[SCRATCH_PATH_SIZE];
    glob_t found;

    (void)snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", server->process->pid);
    require(glob(pattern, GLOB_NOSORT, NULL, &found) == 0, "the daemon has gone");
    size_t count = found.gl_pathc;

    globfree(&found);
    return count;
}

static long memory_kib(const test_daemon *server)
{
    long kib = process_figure(server->process, "status", "RssAnon:");

    require(kib > 0, "cannot read the daemon's memory");
    return kib;
}

static long file_kib(const test_daemon *server, const char *suffix)
{
    int64_t size = sqlite_file_size(server->db, suffix);

    require(size >= 0, "cannot find %s%s", server->db, suffix);
    return size / 1024;
}

/* Compares the two halves of the time after the warm-up. */
static void expect_flat(const char *name, const long kib[PHASES])
{
    const int half = (PHASES - WARM_PHASES) / 2;
    long earlier = 0;
    long later = 0;

    for (int i = 0; i < half; i++) {
        earlier += kib[WARM_PHASES + i];
        later += kib[WARM_PHASES + half + i];
    }
    require(later * 100 <= earlier * (100 + ALLOWED_GROWTH_PERCENT), "%s grew from %ld to %ld KiB",
            name, earlier / half, later / half);
}

START_TEST(nothing_grows_and_no_request_fails)
{
    test_daemon *server = daemon_start(
        &(daemon_options){.args = LIST("--cache-mb", "1", "--max-games", "2000", "--max-db-mb", "2",
                                       "--game-ttl", "60", "--max-records", "50", ANY_SPEED)});
    size_t idle_descriptors = count_descriptors(server);
    long memory[PHASES];
    long disk[PHASES];
    shift shifts[VISITORS];

    for (int i = 0; i < VISITORS; i++)
        shifts[i].visitor =
            (visitor){.port = server->port,
                      .number = i,
                      .visits = i,
                      .regular = member_join(server->client, "'name':'regular %d'", i)};
    client_authorize(server->client, NULL);
    puts("phase  memory KiB  disk KiB  descriptors");
    for (int phase = 0; phase < PHASES; phase++) {
        run_phase(shifts);
        eventually(count_descriptors(server) <= idle_descriptors + SPARE_DESCRIPTORS);
        memory[phase] = memory_kib(server);
        disk[phase] = file_kib(server, "") + file_kib(server, "-wal");
        printf("%5d %11ld %9ld %12zu\n", phase + 1, memory[phase], disk[phase],
               count_descriptors(server));
        ck_assert_int_eq(fflush(stdout), 0);
    }

    /* The server's own count takes in the requests whose replies nobody stayed to read. */
    const char *metrics = client_get(server->client, "/metrics")->body;

    assert_contains(metrics, "status=\"4");
    for (const char *at = metrics; (at = strstr(at, "status=\"5")); at++)
        require(strncmp(strchr(at, '}'), "} 0\n", 4) == 0, "some requests got %.12s", at);
    daemon_stop(server);
    expect_flat("memory", memory);
    expect_flat("the database", disk);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("soak");
    TCase *tests = suite_add_case(suite, "soak");

    tcase_set_timeout(tests, 2 * soak_seconds() + PATIENCE_MS / 1000.0);
    tcase_add_test(tests, nothing_grows_and_no_request_fails);
    return suite;
}
