/* No-guess boards, beside Simon Tatham's Mines. Both start from a random cell. */
#include "bench/solver/bench.h"

#include "solver/no_guess.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 5, /* the two take turns, so that a busy spell slows both */
};

typedef struct contest {
    ms_size size;
    int ours, theirs; /* boards a round */
    int target;       /* times as fast */
} contest;

typedef struct result {
    double our_seconds, their_seconds;
    int repaired, refused;
} result;

static const contest CONTESTS[] = {
    {{16, 30, 99}, 2000, 200, 30}, {{16, 30, 130}, 200, 100, 2}, {{16, 30, 170}, 200, 20, 2},
    {{50, 50, 500}, 100, 20, 2},   {{100, 100, 2000}, 20, 5, 2},
};

/* The CPU time of a command, whose output is dropped. */
static double run_seconds(const char *const *command)
{
    posix_spawn_file_actions_t actions;
    struct rusage usage;
    pid_t child;
    int status;

    if (posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0))
        must(MS_ERR_MEMORY);

    int error = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        errx(EXIT_FAILURE, "%s: %s (it is in sgt-puzzles)", command[0], strerror(error));
    if (wait4(child, &status, 0, &usage) < 0 || status != 0)
        errx(EXIT_FAILURE, "%s failed", command[0]);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* Their time to start, which loads GTK, is taken off. */
static void run_theirs(const contest *c, const char *program, result *r)
{
    char count[16];
    char size[48];

    (void)snprintf(count, sizeof count, "%d", c->theirs);
    (void)snprintf(size, sizeof size, "%dx%dn%d", c->size.cols, c->size.rows, c->size.mines);
    r->their_seconds += run_seconds((const char *[]){program, "--generate", count, size, NULL});
    r->their_seconds -= run_seconds((const char *[]){program, "--version", NULL});
}

static void run_ours(const contest *c, int round, result *r)
{
    double start = cpu_seconds();

    for (int i = 0; i < c->ours; i++) {
        ms_key key = numbered_key("board", round * c->ours + i);
        ms_layout *layout = NULL;
        ms_random random;
        bool uniform;

        ms_random_init(&random, &key, 0);
        must(ms_layout_new(c->size.rows, c->size.cols, &layout));

        int first = (int)ms_random_below(&random, (uint32_t)ms_size_cells(c->size));
        ms_error error = msi_no_guess_scatter(layout, c->size.mines, ms_size_cell(c->size, first),
                                              &random, &uniform);
        if (error == MS_ERR_NO_GUESS_UNAVAILABLE)
            r->refused++;
        else
            must(error);
        r->repaired += !error && !uniform;
        ms_layout_free(layout);
    }
    r->our_seconds += cpu_seconds() - start;
}

static void report(const contest *c, const result *r)
{
    int boards = ROUNDS * c->ours;
    double ours = 1e3 * r->our_seconds / boards;
    double theirs = 1e3 * r->their_seconds / (ROUNDS * c->theirs);

    printf("%3dx%3d/%-4d %7d %8.2f %10.2f %6.1fx %8.2f%% %8d   %dx %s\n", c->size.rows,
           c->size.cols, c->size.mines, boards, ours, theirs, theirs / ours,
           100.0 * r->repaired / boards, r->refused, c->target,
           verdict(theirs >= c->target * ours && r->refused == 0));
}

void bench_boards(const char *sgt_mines)
{
    printf("no-guess      boards  ms each  sgt-mines   speed  repaired  refused   target\n");
    for (size_t i = 0; i < sizeof CONTESTS / sizeof CONTESTS[0]; i++) {
        result r = {0};

        for (int round = 0; round < ROUNDS; round++) {
            run_ours(&CONTESTS[i], round, &r);
            run_theirs(&CONTESTS[i], sgt_mines, &r);
        }
        report(&CONTESTS[i], &r);
    }
}
