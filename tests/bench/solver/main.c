#include "bench/solver/bench.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double cpu_seconds(void)
{
    struct timespec now;

    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0)
        err(EXIT_FAILURE, "the CPU clock");
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

ms_key numbered_key(const char *series, int number)
{
    char seed[64];

    (void)snprintf(seed, sizeof seed, "%s %d", series, number);
    return ms_key_from_seed(seed, strlen(seed));
}

void must(ms_error error)
{
    if (error)
        errx(EXIT_FAILURE, "%s", ms_error_text(error));
}

const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc > 1 && strcmp(argv[1], "--reviews") == 0) {
        bench_reviews(argv[2]);
        return EXIT_SUCCESS;
    }

    char *end = NULL;
    long games = argc == 3 ? strtol(argv[2], &end, 10) : 0;

    if (games < 1 || games > INT_MAX || *end)
        errx(2, "usage: %s SGT_MINES GAMES | --reviews [GAMES_JSON]", argv[0]);
    bench_boards(argv[1]);
    bench_probabilities();
    bench_games((int)games);
    return EXIT_SUCCESS;
}
