/* Random games, played side by side on the engine and on a slow and obvious model of the rules. */
#include "support/boards.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAMES = 300,
    MAX_CELLS = 12 * 12,
};

struct model {
    ms_layout *layout;
    int cells;
    bool open[MAX_CELLS];
    char mark[MAX_CELLS];
    bool resigned;
    int score;
};

static bool touches(const struct model *model, int a, int b)
{
    int cols = model->layout->size.cols;

    return a != b && abs(a / cols - b / cols) <= 1 && abs(a % cols - b % cols) <= 1;
}

static int number_at(const struct model *model, int index)
{
    int mines = 0;

    for (int i = 0; i < model->cells; i++)
        mines += model->layout->is_mine[i] && touches(model, i, index);
    return mines;
}

static bool is_zero(const struct model *model, int index)
{
    return !model->layout->is_mine[index] && number_at(model, index) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): the plainest flood, and the boards are small
static void model_dig(struct model *model, int index)
{
    if (model->open[index] || model->mark[index] == 'F')
        return;
    model->open[index] = true;
    if (model->layout->is_mine[index])
        return;

    int number = number_at(model, index);
    model->score += number ? 2 * number : 1;
    for (int i = 0; number == 0 && i < model->cells; i++) {
        if (touches(model, i, index))
            model_dig(model, i);
    }
}

static void model_chord(struct model *model, int index)
{
    int flags = 0;

    for (int i = 0; i < model->cells; i++)
        flags += touches(model, i, index) && !model->open[i] && model->mark[i] == 'F';
    if (!model->open[index] || flags != number_at(model, index))
        return;
    for (int i = 0; i < model->cells; i++) {
        if (touches(model, i, index))
            model_dig(model, i);
    }
}

static void model_play(struct model *model, const ms_move *move)
{
    int index = ms_size_index(model->layout->size, move->cell);
    char *mark = &model->mark[index];

    switch (move->action) {
    case MS_HINT:
        model->score = model->score < 20 ? 0 : model->score - 20;
        *mark = '#';
        /* fall through */
    case MS_DIG:
        model_dig(model, index);
        break;
    case MS_FLAG:
        if (!model->open[index] && move->mark == MS_MARK_CYCLE)
            *mark = strchr("#F?#", *mark)[1];
        else if (!model->open[index])
            *mark = " F?#"[move->mark];
        break;
    case MS_CHORD:
        model_chord(model, index);
        break;
    case MS_RESIGN:
        model->resigned = true;
        break;
    }
}

static int count_open(const struct model *model, bool mines)
{
    int count = 0;

    for (int i = 0; i < model->cells; i++)
        count += model->open[i] && model->layout->is_mine[i] == mines;
    return count;
}

static ms_status model_status(const struct model *model)
{
    if (model->resigned || count_open(model, true) > 0)
        return MS_LOST;
    if (count_open(model, false) == model->cells - model->layout->size.mines)
        return MS_WON;
    return count_open(model, false) > 0 ? MS_PLAYING : MS_READY;
}

static char model_shows(const struct model *model, ms_status status, int index)
{
    bool mine = model->layout->is_mine[index];
    bool flagged = model->mark[index] == 'F';

    if (model->open[index])
        return (char)(mine ? 'X' : '0' + number_at(model, index));
    if (status == MS_WON)
        return 'F';
    if (status == MS_LOST && mine != flagged)
        return mine ? '*' : '!';
    return model->mark[index];
}

/* One assertion a move, since each costs a system call. */
static void assert_agree(const struct model *model, const ms_game *game, const char *patched)
{
    ms_state state = ms_game_state(game, 0);
    ms_status status = model_status(model);
    int mines = model->layout->size.mines;
    int safe = model->cells - mines;
    int opened = count_open(model, false);
    char shown[MAX_CELLS];
    int flags = 0;

    for (int i = 0; i < model->cells; i++) {
        shown[i] = model_shows(model, status, i);
        flags += shown[i] == 'F' || shown[i] == '!';
    }
    ck_assert_msg(memcmp(shown, ms_game_view(game).cells, model->cells) == 0 &&
                      memcmp(shown, patched, model->cells) == 0 && state.status == status &&
                      state.score == model->score && state.opened == opened &&
                      state.mines_left == mines - flags && state.progress * safe <= 100 * opened &&
                      (state.progress + 1) * safe > 100 * opened,
                  "after move %d the engine shows %s, and the model %.*s", state.version,
                  board_shown(game), model->cells, shown);
}

/* 3BV by its meaning: the digs that it takes to open every safe cell, zeros first. */
static void assert_stats(const struct model *played, const ms_game *game)
{
    struct model fresh = {.layout = played->layout, .cells = played->cells};
    int openings = 0;
    int others = 0;
    int solved = 0;
    ms_stats stats;

    for (int i = 0; i < fresh.cells; i++) {
        if (fresh.open[i] || !is_zero(&fresh, i))
            continue;
        struct model alone = {.layout = fresh.layout, .cells = fresh.cells};
        bool whole = true;

        model_dig(&fresh, i);
        model_dig(&alone, i);
        for (int j = 0; j < fresh.cells; j++)
            whole = whole && (!alone.open[j] || played->open[j] || !is_zero(&fresh, j));
        openings++;
        solved += whole;
    }
    for (int i = 0; i < fresh.cells; i++) {
        if (!fresh.open[i] && !fresh.layout->is_mine[i]) {
            others++;
            solved += played->open[i];
        }
    }
    assert_ok(ms_game_stats(game, &stats));
    ck_assert_int_eq(stats.openings, openings);
    ck_assert_int_eq(stats.bbbv, openings + others);
    ck_assert_int_eq(stats.bbbv_solved, solved);
}

/* Plays the move, and brings `patched` up to date from the list of changes alone. */
static void play_and_patch(ms_game *game, const ms_move *move, char *patched)
{
    uint16_t indexes[MAX_CELLS];
    ms_changes changes = {.indexes = indexes};

    assert_ok(ms_game_play(game, move, &changes));
    for (int i = 0; i < changes.count; i++) {
        char shown = ms_game_view(game).cells[indexes[i]];

        if (patched[indexes[i]] == shown)
            ck_abort_msg("cell %d is listed twice, or did not change", indexes[i]);
        patched[indexes[i]] = shown;
    }
}

static ms_status play_both(ms_random *random)
{
    ms_game *game = board_random_game(random);
    struct model model = {.cells = ms_size_cells(ms_game_setup(game)->size)};
    char patched[MAX_CELLS];

    assert_ok(ms_game_layout(game, &model.layout));
    memset(model.mark, '#', sizeof model.mark);
    memset(patched, '#', sizeof patched);
    while (ms_game_check_action(game, MS_DIG) == MS_OK) {
        ms_move move = board_random_move(game, random);

        play_and_patch(game, &move, patched);
        model_play(&model, &move);
        assert_agree(&model, game, patched);
    }
    assert_stats(&model, game);

    ms_status status = model_status(&model);
    ms_layout_free(model.layout);
    ms_game_free(game);
    return status;
}

START_TEST(the_engine_agrees_with_the_model_after_every_move)
{
    ms_random random = board_generator(1);
    int wins = 0;

    for (int i = 0; i < GAMES; i++)
        wins += play_both(&random) == MS_WON;
    ck_assert_msg(wins > GAMES / 10 && wins < GAMES * 9 / 10, "%d wins cover too little", wins);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("model");
    TCase *tests = suite_add_case(suite, "model");

    tcase_add_test(tests, the_engine_agrees_with_the_model_after_every_move);
    return suite;
}
