/* How long a review takes: of real expert games, and of the worst that the limits allow. */
#include "bench/solver/bench.h"

#include <err.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    REPEATS = 20,
    MOST_MOVES = MS_MOVES_PER_CELL * MS_MAX_SIDE * MS_MAX_SIDE,
};

typedef struct recording {
    ms_layout *layout;
    ms_game *game;
    ms_move *moves;
    size_t count;
} recording;

/* Takes over the layout. */
static recording record(ms_layout *layout)
{
    recording played = {.layout = layout, .moves = malloc(MOST_MOVES * sizeof(ms_move))};

    must(played.moves ? MS_OK : MS_ERR_MEMORY);
    must(ms_game_new(&(ms_setup){.size = layout->size}, &played.game));
    must(ms_game_lay(played.game, layout));
    return played;
}

static char shown_at(const recording *played, ms_cell cell)
{
    return ms_game_view(played->game).cells[ms_size_index(played->layout->size, cell)];
}

static void play(recording *played, ms_action action, ms_cell cell)
{
    ms_mark toggled = shown_at(played, cell) == MS_SHOW_FLAG ? MS_MARK_NONE : MS_MARK_FLAG;
    ms_move *move = &played->moves[played->count++];

    *move = (ms_move){.action = action, .cell = cell, .mark = toggled};
    must(ms_game_play(played->game, move, NULL));
}

/* The mean time of a review, in milliseconds. Frees the recording. */
static double time_review(recording *played, int repeats, int counts[MS_GRADES])
{
    ms_replay replay = {ms_game_setup(played->game), played->layout, played->moves, played->count,
                        NULL};
    double start = cpu_seconds();

    for (int i = 0; i < repeats; i++) {
        ms_review *review;

        must(ms_replay_review(&replay, &review));
        memcpy(counts, review->counts, sizeof review->counts);
        ms_review_free(review);
    }

    double ms = (cpu_seconds() - start) * 1000 / repeats;
    ms_game_free(played->game);
    ms_layout_free(played->layout);
    free(played->moves);
    return ms;
}

/* ---- Real games, in the form that tests/cases/cases_test.c describes ---- */

static ms_layout *layout_of(const json_t *rows)
{
    ms_layout *layout;

    must(ms_layout_new((int)json_array_size(rows), (int)json_string_length(json_array_get(rows, 0)),
                       &layout));
    for (int i = 0; i < ms_size_cells(layout->size); i++) {
        ms_cell cell = ms_size_cell(layout->size, i);

        layout->is_mine[i] = json_string_value(json_array_get(rows, cell.row))[cell.col] == '*';
        layout->size.mines += layout->is_mine[i];
    }
    return layout;
}

static recording real_game(ms_layout *layout, const json_t *moves)
{
    recording played = record(layout);

    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *action;
        ms_cell cell;

        if (json_unpack(json_array_get(moves, i), "{s:s,s:i,s:i}", "action", &action, "row",
                        &cell.row, "col", &cell.col) != 0)
            errx(EXIT_FAILURE, "a move needs its action, row and col");
        play(&played, action[0] == 'd' ? MS_DIG : action[0] == 'f' ? MS_FLAG : MS_CHORD, cell);
    }
    return played;
}

static void bench_real_games(const char *path)
{
    json_error_t error;
    json_t *games = json_load_file(path, 0, &error);
    double slowest = 0;
    int reviewed = 0;
    int unknown = 0;

    if (!games)
        errx(EXIT_FAILURE, "%s", error.text);
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        ms_layout *layout = layout_of(json_object_get(game, "layout"));
        int counts[MS_GRADES];

        if (!ms_size_equals(layout->size, ms_difficulty_find("expert")->size)) {
            ms_layout_free(layout);
            continue;
        }

        recording played = real_game(layout, json_object_get(game, "moves"));
        double ms = time_review(&played, REPEATS, counts);
        slowest = ms > slowest ? ms : slowest;
        unknown += counts[MS_GRADE_UNKNOWN];
        reviewed++;
    }
    printf("%d real expert games: the slowest %.2f ms, %d moves unknown (target 5 ms, none: %s)\n",
           reviewed, slowest, unknown, verdict(reviewed > 0 && slowest <= 5 && unknown == 0));
    json_decref(games);
}

/* ---- The longest games ---- */

/* Digs the safe cells, `stride` apart, and then flags and unflags one up to the limit of moves. */
static recording longest_game(int mines, int stride)
{
    ms_key key = numbered_key("review", mines);
    ms_random random;
    ms_layout *layout;

    ms_random_init(&random, &key, 0);
    must(ms_layout_new(MS_MAX_SIDE, MS_MAX_SIDE, &layout));
    must(ms_layout_scatter(layout, mines, (ms_cell){0, 0}, MS_FIRST_DIG_OPENING, &random));

    int cells = ms_size_cells(layout->size);
    recording played = record(layout);
    int spared = cells - 1; /* a safe cell, left so that the game goes on */
    while (layout->is_mine[spared])
        spared--;
    for (int i = 0; i < cells; i++) {
        int index = (int)((int64_t)i * stride % cells);
        ms_cell cell = ms_size_cell(layout->size, index);

        if (index != spared && !layout->is_mine[index] && shown_at(&played, cell) == MS_SHOW_HIDDEN)
            play(&played, MS_DIG, cell);
    }
    while (played.count < MOST_MOVES && ms_game_check_action(played.game, MS_FLAG) == MS_OK)
        play(&played, MS_FLAG, ms_size_cell(layout->size, spared));
    return played;
}

static void bench_longest_game(int mines, const char *order, int stride)
{
    recording played = longest_game(mines, stride);
    size_t moves = played.count;
    int counts[MS_GRADES];
    double ms = time_review(&played, 1, counts);
    struct rusage usage;

    if (getrusage(RUSAGE_SELF, &usage) != 0)
        err(EXIT_FAILURE, "getrusage");
    printf("255x255/%d dug %s, %zu moves, %d unknown: %.0f ms, peak %ld MiB "
           "(target 1 s, 256 MiB: %s)\n",
           mines, order, moves, counts[MS_GRADE_UNKNOWN], ms, usage.ru_maxrss / 1024,
           verdict(ms <= 1000 && usage.ru_maxrss <= 256L * 1024));
}

void bench_reviews(const char *real_games)
{
    printf("Reviews\n");
    if (real_games)
        bench_real_games(real_games);
    else
        printf("real expert games: skipped, since CASES names no folder\n");
    for (int mines = 13000; mines <= 26000; mines += 13000) {
        bench_longest_game(mines, "in order", 1);
        bench_longest_game(mines, "all over", 7919); /* a prime, so that it visits every cell */
    }
}
