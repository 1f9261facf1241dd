/* Expert games, played by always digging the analysis's best cell. */
#include "bench/solver/bench.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXPERT_CELLS = 16 * 30,
    TIMED_GAMES = 5000,
    TIMED_POSITIONS = 50000,
    TARGET_MEAN_US = 25,
    TARGET_P99_US = 150,
    TARGET_GAME_MS = 10,
};

typedef struct start {
    const char *name; /* and the series of its seeds */
    ms_first_dig protection;
    ms_cell cell;
    double target_percent;
} start;

static const start CORNER = {"corner", MS_FIRST_DIG_SAFE, {0, 0}, 40.5};
static const start OPENING = {"opening", MS_FIRST_DIG_OPENING, {3, 3}, 53.6};

static ms_game *start_game(const start *s, int number)
{
    ms_setup setup = {.difficulty = ms_difficulty_find("expert"),
                      .first_dig = s->protection,
                      .key = numbered_key(s->name, number)};
    ms_game *game = NULL;

    must(ms_game_new(&setup, &game));
    must(ms_game_dig(game, s->cell, 0));
    return game;
}

static bool is_playing(const ms_game *game)
{
    return ms_game_state(game, 0).status == MS_PLAYING;
}

/* Digs the best cell, and if asked every other safe one, which changes no later guess. */
static void take_turn(ms_game *game, bool all_safe_cells)
{
    ms_view view = ms_game_view(game);
    ms_analysis *analysis = NULL;

    must(ms_view_analyze(&view, &analysis));
    must(ms_game_dig(game, analysis->best, 0));
    for (int i = 0; all_safe_cells && i < EXPERT_CELLS; i++)
        if (analysis->probabilities[i] == 0 && view.cells[i] == MS_SHOW_HIDDEN)
            must(ms_game_dig(game, ms_size_cell(view.size, i), 0));
    ms_analysis_free(analysis);
}

static ms_state play(const start *s, int number, bool all_safe_cells)
{
    ms_game *game = start_game(s, number);

    while (is_playing(game))
        take_turn(game, all_safe_cells);

    ms_state end = ms_game_state(game, 0);
    ms_game_free(game);
    return end;
}

/* A sample whose interval holds the target shows neither that it is met nor that it is missed. */
static const char *rate_verdict(double rate, double margin, double target)
{
    return fabs(rate - target) < margin ? "unsure" : verdict(rate >= target);
}

/* The first games are played again with an analysis for every dig: timed, and to the same end. */
static void bench_start(const start *s, int games)
{
    int wins = 0;
    int timed = games < TIMED_GAMES ? games : TIMED_GAMES;
    double seconds = 0;

    for (int i = 0; i < games; i++) {
        ms_state end = play(s, i, true);

        wins += end.status == MS_WON;
        if (i < timed) {
            double before = cpu_seconds();

            if (play(s, i, false).opened != end.opened)
                errx(EXIT_FAILURE, "%s %d ends differently one dig at a time", s->name, i);
            seconds += cpu_seconds() - before;
        }
    }

    double share = (double)wins / games;
    double margin = 1.96 * sqrt(share * (1 - share) / games);
    double ms = 1e3 * seconds / timed;
    printf("%-8s %7d %7d %6.2f%% +- %.2f   %.1f%% %-6s %7.2f   %d ms %s\n", s->name, games, wins,
           100 * share, 100 * margin, s->target_percent,
           rate_verdict(100 * share, 100 * margin, s->target_percent), ms, TARGET_GAME_MS,
           verdict(ms <= TARGET_GAME_MS));
}

void bench_games(int games)
{
    printf("\nstart      games     won  95%% interval    target       ms a game  target\n");
    bench_start(&CORNER, games);
    bench_start(&OPENING, games);
}

static double time_probabilities_us(const ms_game *game)
{
    ms_view view = ms_game_view(game);
    double probabilities[EXPERT_CELLS];
    double before = cpu_seconds();

    must(ms_view_probabilities(&view, probabilities));
    return 1e6 * (cpu_seconds() - before);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;

    return (a > b) - (a < b);
}

/* Times each position in which a quarter to three quarters of the safe cells are open. */
void bench_probabilities(void)
{
    static double times[TIMED_POSITIONS];
    double total = 0;

    for (int number = 0, count = 0; count < TIMED_POSITIONS; number++) {
        ms_game *game = start_game(&OPENING, number);

        for (; is_playing(game) && count < TIMED_POSITIONS; take_turn(game, false)) {
            int progress = ms_game_state(game, 0).progress;

            if (progress >= 25 && progress < 75) {
                times[count] = time_probabilities_us(game);
                total += times[count++];
            }
        }
        ms_game_free(game);
    }
    qsort(times, TIMED_POSITIONS, sizeof times[0], ascending);

    double mean = total / TIMED_POSITIONS;
    double p99 = times[TIMED_POSITIONS * 99 / 100];
    printf("\nprobabilities of %d mid-game positions: mean %.1f us (%d %s), p99 %.1f us (%d %s)\n",
           TIMED_POSITIONS, mean, TARGET_MEAN_US, verdict(mean <= TARGET_MEAN_US), p99,
           TARGET_P99_US, verdict(p99 <= TARGET_P99_US));
}
