/* No-guess boards, hints that explain, and analysis. */
#include "support/fixture.h"

#include <stdlib.h>

/* Boards small enough to check by trying every layout, with a cell as a bit. */
enum {
    ROWS = 4,
    COLS = 5,
    MINES = 4,
    ALL_CELLS = (1 << ROWS * COLS) - 1,
};

typedef struct position {
    unsigned hidden;
    int numbers[ROWS * COLS];
    unsigned around[ROWS * COLS];
} position;

static position position_of(const reply *state)
{
    position seen = {0};

    for (int i = 0; i < ROWS * COLS; i++) {
        char shown = play_cell(state, i / COLS, i % COLS);

        seen.hidden |= (unsigned)(shown == '#') << i;
        seen.numbers[i] = shown - '0';
        for (int j = 0; j < ROWS * COLS; j++) {
            if (abs(i / COLS - j / COLS) <= 1 && abs(i % COLS - j % COLS) <= 1)
                seen.around[i] |= 1U << j;
        }
    }
    return seen;
}

static bool fits(const position *seen, unsigned numbers, unsigned mines)
{
    for (; numbers; numbers &= numbers - 1) {
        int i = __builtin_ctz(numbers);

        if (__builtin_popcount(mines & seen->around[i]) != seen->numbers[i])
            return false;
    }
    return true;
}

/* Counts the layouts that fit `numbers` and, if asked, the total, and have mines on `mined`. */
static int count_layouts(const position *seen, unsigned numbers, bool knows_total, unsigned mined)
{
    unsigned open_to_choice = seen->hidden & ~mined;
    unsigned chosen = 0;
    int count = 0;

    do {
        count += (!knows_total || __builtin_popcount(chosen | mined) == MINES) &&
                 fits(seen, numbers, chosen | mined);
        chosen = (chosen - open_to_choice) & open_to_choice;
    } while (chosen != 0);
    return count;
}

static unsigned bit_of(const json_t *cell)
{
    return 1U << (json_integer_value(json_object_get(cell, "row")) * COLS +
                  json_integer_value(json_object_get(cell, "col")));
}

static unsigned bits_of(const reply *answer, const char *path)
{
    unsigned cells = 0;

    for (int i = 0; i < reply_length(answer, path); i++)
        cells |= bit_of(json_array_get(reply_find(answer, path), i));
    return cells;
}

static unsigned safe_cells(const position *seen)
{
    unsigned safe = 0;

    for (unsigned bit = 1; bit <= ALL_CELLS; bit <<= 1) {
        if ((seen->hidden & bit) && count_layouts(seen, ALL_CELLS & ~seen->hidden, true, bit) == 0)
            safe |= bit;
    }
    return safe;
}

static const reply *small_random_game(int seed, test_game *game)
{
    *game = play_start(user, "rows=%d&cols=%d&mines=%d&seed=%d", ROWS, COLS, MINES, seed);
    return play_dig(game, seed % ROWS, 0);
}

static const reply *explain(const test_game *game)
{
    return play_with(game, "/hint", "'explain':true");
}

static const reply *analyze(const test_game *game)
{
    return client_post(user, API "/analyze", "gameId=%s", game->id);
}

/* Digs only what an analysis of the board alone calls safe. */
static void assert_logic_wins(const test_game *game, const reply *state)
{
    while (strcmp(reply_text(state, "status"), "playing") == 0) {
        char *board = json_dumps(reply_find(state, "board"), 0);
        const reply *analysis = client_post(user, API "/analyze", "{'board':%s,'mines':%d}", board,
                                            reply_int(state, "mines"));
        json_t *safe = reply_find(analysis, "safe");

        require(json_array_size(safe) > 0, "a no-guess board needs a guess: %s", board);
        for (size_t i = 0; i < json_array_size(safe); i++)
            json_object_set_new(json_array_get(safe, i), "action", json_string("dig"));
        char *moves = json_dumps(safe, 0);

        state = play_with(game, "/moves", "'moves':%s", moves);
        free(moves);
        free(board);
    }
    assert_json(state, "{'status':'won','noGuess':true}");
}

START_TEST(logic_alone_wins_a_no_guess_board)
{
    for (int seed = 0; seed < 5; seed++) {
        test_game game = play_start(user, "difficulty=expert&noGuess=true&seed=%d", seed);

        assert_logic_wins(&game, play_dig(&game, 3 * seed, 7 * seed));
    }
}

START_TEST(a_no_guess_board_is_laid_for_the_first_dig_of_a_batch_that_opens_a_cell)
{
    for (int seed = 0; seed < 5; seed++) {
        test_game game = play_start(user, "rows=9&cols=9&mines=22&noGuess=true&seed=%d", seed);

        assert_logic_wins(&game, play_with(&game, "/moves",
                                           "'moves':[{'action':'flag','row':0,'col':0},"
                                           "{'action':'dig','row':0,'col':0},"
                                           "{'action':'flag','row':0,'col':0,'mark':'none'},"
                                           "{'action':'dig','row':6,'col':6}]"));
    }
}

START_TEST(a_hard_size_is_never_silently_a_guessing_board)
{
    static const char *const sizes[] = {"rows=9&cols=9&mines=60", "rows=2&cols=20&mines=9",
                                        "rows=30&cols=2&mines=20", "rows=1&cols=30&mines=8"};

    for (int i = 0; i < LENGTH_OF(sizes); i++) {
        test_game game = play_start(user, "%s&noGuess=true&seed=hard", sizes[i]);
        const reply *dug = play_dig(&game, 0, 0);

        if (dug->status == 200)
            assert_logic_wins(&game, dug);
        else
            assert_problem(dug, 422, "no_guess_unavailable", NULL);
    }
}

START_TEST(a_game_stays_ready_when_no_such_board_exists)
{
    test_game game = play_start(user, "rows=2&cols=2&mines=1&noGuess=true");

    assert_problem(play_dig(&game, 0, 0), 422, "no_guess_unavailable", NULL);
    assert_problem(play_with(&game, "/moves",
                             "'moves':[{'action':'flag','row':1,'col':1},"
                             "{'action':'dig','row':0,'col':0}]"),
                   422, "no_guess_unavailable", NULL);
    assert_json(play_state(&game), "{'status':'ready','version':0,'board':['##','##']}");
}

START_TEST(a_hint_gives_the_simplest_reason)
{
    test_game single = play_start(user, "{'layout':['.*..*.']}");
    test_game pair = small_game_in_play();
    test_game count = play_start(user, "{'layout':['.*.']}");

    play_dig(&single, 0, 0);
    play_dig(&single, 0, 2);
    play_dig(&count, 0, 0);
    const reply *by_single = explain(&single);
    const reply *by_pair = explain(&pair);

    assert_json(by_single, "{'hint':{'row':0,'col':3,'reason':'single'},'hintsLeft':2}");
    ck_assert_int_eq(reply_length(by_single, "hint.because"), 2);
    assert_json(by_pair, "{'hint':{'row':1,'col':2,'reason':'pair'}}");
    ck_assert_int_eq(reply_length(by_pair, "hint.because"), 3);
    ck_assert(!replies_agree(by_single, by_pair, "message"));
    assert_json(explain(&count),
                "{'hint':{'row':0,'col':2,'reason':'count','because':[{'row':0,'col':0}]}}");
}

START_TEST(an_explained_hint_prefers_unflagged_cells_and_trusts_no_flag)
{
    test_game unproved = play_start(user, "{'layout':['*.','..']}");

    play_dig(&unproved, 1, 1);
    play_flag(&unproved, 0, 0);
    assert_json(explain(&unproved), "{'hint':{'reason':'guess','because':[]},'opened':2}");
    for (int i = 0; i < 10; i++) {
        test_game game = play_start(user, "{'layout':['.*..']}");

        play_dig(&game, 0, 0);
        play_flag(&game, 0, 3);
        assert_json(explain(&game), "{'hint':{'row':0,'col':2,'reason':'count'}}");
    }
}

static void assert_explained(const position *seen, const reply *hinted)
{
    const char *reason = reply_text(hinted, "hint.reason");
    unsigned because = bits_of(hinted, "hint.because");
    unsigned cell = bit_of(reply_find(hinted, "hint"));

    require((because & seen->hidden) == 0, "a reason is no opened number: %s", hinted->body);
    if (strcmp(reason, "guess") == 0)
        require(because == 0 && safe_cells(seen) == 0, "a proof was missed: %s", hinted->body);
    else
        require(count_layouts(seen, because, strcmp(reason, "count") == 0, cell) == 0,
                "the reasons do not prove the cell: %s", hinted->body);
}

START_TEST(the_numbers_that_a_hint_gives_are_enough_to_prove_it)
{
    int checked = 0;

    for (int seed = 0; seed < 30; seed++) {
        test_game game;
        const reply *state = small_random_game(seed, &game);

        for (; !reply_find(state, "stats") && reply_int(state, "hintsLeft") > 0; checked++) {
            position seen = position_of(state);

            state = explain(&game);
            assert_explained(&seen, state);
        }
    }
    ck_assert_int_gt(checked, 30);
}

static void assert_exact(const position *seen, const reply *analysis)
{
    unsigned opened = ALL_CELLS & ~seen->hidden;
    double layouts = count_layouts(seen, opened, true, 0);
    unsigned best = bit_of(reply_find(analysis, "best"));
    unsigned safe = 0;
    unsigned certain = 0;

    for (int i = 0; i < ROWS * COLS; i++) {
        const json_t *row = json_array_get(reply_find(analysis, "probabilities"), i / COLS);
        const json_t *given = json_array_get(row, i % COLS);

        ck_assert(opened >> i & 1 ? json_is_null(given) : json_is_number(given));
        if (opened >> i & 1)
            continue;
        double chance = count_layouts(seen, opened, true, 1U << i) / layouts;

        ck_assert_double_eq_tol(json_number_value(given), chance, 1e-9);
        if (best == 1U << i)
            ck_assert_double_eq_tol(reply_number(analysis, "best.mineProbability"), chance, 1e-9);
        safe |= (unsigned)(chance == 0) << i;
        certain |= (unsigned)(chance == 1) << i;
    }
    ck_assert_uint_eq(bits_of(analysis, "safe"), safe);
    ck_assert_uint_eq(bits_of(analysis, "certainMines"), certain);
    ck_assert(best & (safe ? safe : seen->hidden & ~certain));
}

START_TEST(an_analysis_agrees_with_trying_every_layout)
{
    int checked = 0;

    for (int seed = 0; seed < 20; seed++) {
        test_game game;
        const reply *state = small_random_game(seed, &game);
        position seen = position_of(state);

        if (!reply_find(state, "stats")) {
            assert_exact(&seen, analyze(&game));
            checked++;
        }
    }
    ck_assert_int_gt(checked, 10);
}

START_TEST(any_position_can_be_analysed_and_its_marks_count_as_hidden)
{
    assert_json(client_post(user, API "/analyze", "{'board':['1?F#'],'mines':2}"),
                "{'probabilities':[[null,1.0,0.5,0.5]],'safe':[],"
                "'certainMines':[{'row':0,'col':1}],'best':{'row':0,'mineProbability':0.5}}");
    assert_json(client_post(user, API "/analyze", "{'board':['##','##'],'mines':1}"),
                "{'probabilities':[[0.25,0.25],[0.25,0.25]]}");
    assert_json(client_post(user, API "/analyze", "{'board':['1#'],'mines':1}"), "{'best':null}");
}

START_TEST(analysing_a_game_unranks_it_and_is_no_move)
{
    test_game game = play_start(user, "difficulty=expert&noGuess=true");

    assert_problem(analyze(&game), 409, "not_started", NULL);
    assert_json(play_dig(&game, 8, 8), "{'ranked':true}");
    assert_status(analyze(&game), 200);
    assert_json(play_state(&game), "{'ranked':false,'version':1}");
    daemon_restart(server);
    const reply *won = play_to_end(&game);

    assert_json(won, "{'status':'won','ranked':false}");
    ck_assert_ptr_null(reply_find(won, "record"));
    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':0}");
    assert_problem(analyze(&game), 409, "game_over", NULL);
}

START_TEST(a_malformed_position_is_refused)
{
    static const bad_body bodies[] = {
        {"{}", NULL},
        {"{'board':['1#']}", "mines"},
        {"{'mines':1}", NULL},
        {"{'board':['1#'],'mines':-1}", "mines"},
        {"{'board':[],'mines':1}", NULL},
        {"{'board':['1#','#'],'mines':1}", NULL},
        {"{'board':['9#'],'mines':1}", NULL},
        {"{'board':['1.'],'mines':1}", NULL},
        {"{'board':['1#'],'mines':1,'gameId':'" UNUSED_ID "'}", NULL},
    };

    assert_all_refused(NULL, "/analyze", bodies);
}

START_TEST(a_contradiction_is_an_impossible_position)
{
    assert_problem(client_post(user, API "/analyze", "{'board':['2##'],'mines':1}"), 422,
                   "impossible_position", NULL);
    assert_problem(client_post(user, API "/analyze", "{'board':['1#0#'],'mines':1}"), 422,
                   "impossible_position", NULL);
    assert_problem(client_post(user, API "/analyze", "{'board':['1##1'],'mines':1}"), 422,
                   "impossible_position", NULL);
}

START_TEST(a_position_beyond_the_budget_is_too_complex)
{
    /* A lattice of threes ties every hidden cell to its neighbours in both directions. */
    enum {
        SIDE = 81
    };
    buffer board = {0};

    for (int row = 0; row < SIDE; row++) {
        buffer_add_text(&board, row ? ",\"" : "\"");
        for (int col = 0; col < SIDE; col++)
            buffer_add_char(&board, row % 2 && col % 2 ? '3' : '#');
        buffer_add_char(&board, '"');
    }
    assert_problem(
        client_post(user, API "/analyze", "{'board':[%s],'mines':1850}", buffer_text(&board)), 422,
        "too_complex", NULL);
    buffer_free(&board);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "solver", logic_alone_wins_a_no_guess_board,
        a_no_guess_board_is_laid_for_the_first_dig_of_a_batch_that_opens_a_cell,
        a_hard_size_is_never_silently_a_guessing_board,
        a_game_stays_ready_when_no_such_board_exists, a_hint_gives_the_simplest_reason,
        an_explained_hint_prefers_unflagged_cells_and_trusts_no_flag,
        the_numbers_that_a_hint_gives_are_enough_to_prove_it,
        an_analysis_agrees_with_trying_every_layout,
        any_position_can_be_analysed_and_its_marks_count_as_hidden,
        analysing_a_game_unranks_it_and_is_no_move, a_malformed_position_is_refused,
        a_contradiction_is_an_impossible_position, a_position_beyond_the_budget_is_too_complex);
}
