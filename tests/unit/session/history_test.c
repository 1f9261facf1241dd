/* Changes, and the stored form that they leave: read back, it is always the same game. */
#include "game/change.h"
#include "game/history.h"
#include "game/verdict.h"
#include "support/boards.h"

static snapshot *game;
static buffer history;
static int64_t now_ms;

static void forget(void)
{
    snapshot_release(game);
    game = NULL;
    buffer_free(&history);
}

/* Applies a change and keeps its result, as a successful commit does. */
static ms_error make(change wanted)
{
    draft next = {0};
    outcome result = change_apply(&wanted, game, now_ms, &next);
    ms_error error = next.error;

    if (result == OUTCOME_OK) {
        buffer_add(&history, next.history.data, next.history.size);
        snapshot_release(game);
        game = snapshot_retain(next.game);
    }
    ck_assert_int_eq(result, error ? OUTCOME_REFUSED : OUTCOME_OK);
    draft_clear(&next);
    return error;
}

static ms_error make_move(ms_action action, int row, int col)
{
    ms_move move = {.action = action, .cell = {row, col}};

    return make((change){.kind = CHANGE_MOVES, .moves = &move, .move_count = 1});
}

static void start_easy(int seed, bool no_guess)
{
    ms_setup setup = {ms_difficulty_at(0), .no_guess = no_guess, .key = board_key(seed)};

    assert_ok(make((change){.kind = CHANGE_START, .setup = setup}));
}

static ms_state state_now(const snapshot *of)
{
    return ms_game_state(of->minesweeper, now_ms);
}

static void assert_reads_back(void)
{
    snapshot *read = NULL;

    assert_ok(history_read(history.data, history.size, &read, NULL));
    ms_state expected = state_now(game);
    ms_state got = state_now(read);
    require(got.status == expected.status && got.version == expected.version &&
                got.ranked == expected.ranked && got.score == expected.score &&
                got.hints_left == expected.hints_left && got.elapsed_ms == expected.elapsed_ms &&
                read->active_ms == game->active_ms && strcmp(read->player, game->player) == 0 &&
                memcmp(&read->stats, &game->stats, sizeof game->stats) == 0 &&
                memcmp(ms_game_view(read->minesweeper).cells, ms_game_view(game->minesweeper).cells,
                       (size_t)snapshot_cells(game)) == 0,
            "the game differs at version %d", expected.version);
    snapshot_release(read);
}

static void make_random_change(ms_random *random)
{
    uint32_t roll = ms_random_below(random, 20);

    now_ms += ms_random_below(random, 1U << ms_random_below(random, 24));
    if (roll == 0) {
        assert_ok(make((change){.kind = CHANGE_PLAYER, .player = "김 \"A\""}));
    } else if (roll == 1) {
        (void)make((change){.kind = CHANGE_HINT, .explain = ms_random_below(random, 2)});
    } else if (roll == 2) {
        (void)make((change){.kind = CHANGE_ANALYSIS});
    } else if (!ms_game_is_laid(game->minesweeper)) {
        assert_ok(make_move(roll % 2 ? MS_DIG : MS_FLAG, (int)roll % 9, 4));
    } else {
        ms_move move = board_random_move(game->minesweeper, random);

        assert_ok(make((change){.kind = CHANGE_MOVES, .moves = &move, .move_count = 1}));
    }
}

START_TEST(a_history_reads_back_as_the_game_after_every_change)
{
    for (int seed = 0; seed < 60; seed++) {
        ms_random random = board_generator(seed);

        start_easy(seed, seed % 3 == 0);
        while (!snapshot_has_ended(game)) {
            make_random_change(&random);
            assert_reads_back();
        }
        forget();
    }
}

/* Format 1, written out by hand from docs/storage.md. */
static const char format_1[] = "\x01\x01\xe8\x07"
                               "\x00\x01\x05\x01\x00"
                               "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\x04\x02"
                               "Jo"
                               "\x03\x10"
                               "\x11\x05\x00\x01"
                               "\x10\xac\x02\x00\x00"
                               "\x16\x07";

START_TEST(the_stored_format_is_pinned)
{
    ms_layout *layout = board_layout("....*");

    now_ms = 1000;
    assert_ok(make((change){
        .kind = CHANGE_START, .setup.size = layout->size, .layout = layout, .player = "Jo"}));
    now_ms += 5;
    assert_ok(make_move(MS_FLAG, 0, 1));
    now_ms += 300;
    assert_ok(make_move(MS_DIG, 0, 0));
    now_ms += 7;
    assert_ok(make_move(MS_RESIGN, 0, 0));

    ck_assert_uint_eq(history.size, sizeof format_1 - 1);
    ck_assert_mem_eq(history.data, format_1, history.size);
    assert_reads_back();
    ms_layout_free(layout);
}

START_TEST(a_history_cut_inside_an_entry_is_refused)
{
    int readable = 0;

    for (size_t size = 0; size < sizeof format_1; size++) {
        snapshot *read = NULL;

        readable += history_read(format_1, size, &read, NULL) == MS_OK;
        snapshot_release(read);
    }
    ck_assert_int_eq(readable, 6); /* once at the end of each entry */
}

START_TEST(what_a_newer_release_wrote_is_refused)
{
    snapshot *read = NULL;

    ck_assert_int_eq(history_read("\x02\x02\x00\x07", 4, &read, NULL), MS_ERR_INVALID);
    ck_assert_int_eq(history_read("\x01\x03\x00\x07", 4, &read, NULL), MS_ERR_INVALID);
    ck_assert_int_eq(history_read("\x01\x02\x00\x07\x7f", 5, &read, NULL), MS_ERR_INVALID);
    assert_ok(history_read("\x01\x02\x00\x07\x06\x00\x32", 7, &read, NULL));
    ck_assert_int_eq(read->number.attempts, 1);
    ck_assert_int_eq(read->number.hint, MS_NUMBER_DOWN);
    snapshot_release(read);
}

START_TEST(a_clock_well_behind_the_last_move_unranks_the_game)
{
    now_ms = 100000;
    start_easy(1, false);
    assert_ok(make_move(MS_DIG, 4, 4));
    now_ms += 5000;
    assert_ok(make_move(MS_FLAG, 4, 4));

    now_ms -= 500;
    assert_ok(make_move(MS_FLAG, 4, 4));
    ck_assert(state_now(game).ranked);
    now_ms -= 3000;
    assert_ok(make_move(MS_FLAG, 4, 4));
    ck_assert(!state_now(game).ranked);
    ck_assert_int_eq(state_now(game).elapsed_ms, 5000);
    assert_reads_back();
}

/* Wins a ranked game on these mines, with the last dig a second after the first. */
static void win_on(const char *rows)
{
    ms_layout *layout = board_layout(rows);

    assert_ok(
        make((change){.kind = CHANGE_START, .setup = {ms_difficulty_at(0)}, .layout = layout}));
    for (int index = 0; !snapshot_has_ended(game); index++) {
        if (!layout->is_mine[index])
            assert_ok(make_move(MS_DIG, index / 9, index % 9));
        now_ms = 1000;
    }
    ms_layout_free(layout);
}

#define EMPTY_ROWS "......... ......... ......... ......... ......... ......... "

START_TEST(a_win_in_one_click_is_no_record)
{
    win_on(EMPTY_ROWS "......... *........ *********");
    ck_assert_int_eq(game->stats.bbbv, 1);
    ck_assert(state_now(game).ranked);
    ck_assert_int_eq(verdict_for_record(game), VERDICT_EASY_BOARD);
    ck_assert_int_eq(verdict_for_leaderboard(game), VERDICT_EASY_BOARD);
}

START_TEST(a_win_at_the_speed_limit_is_a_record_and_one_above_it_is_not)
{
    win_on(EMPTY_ROWS "......... **....... .********");
    ck_assert_int_eq(game->stats.bbbv, 2);
    ck_assert_int_eq(verdict_judge_speed(game, 0), 0);
    ck_assert_int_eq(verdict_judge_speed(game, 2), 0);
    ck_assert_int_ne(verdict_judge_speed(game, 1.999), 0);
}

/* As a script manages now and then, by sending the same digs as every game's first batch. */
START_TEST(a_win_in_its_first_batch_takes_no_time_and_is_on_no_list)
{
    ms_layout *layout = board_layout(EMPTY_ROWS "......... **....... .********");
    ms_move digs[] = {{.action = MS_DIG}, {.action = MS_DIG, .cell = {8, 0}}};
    game_owner owner = {.exists = _i > 0, .is_bot = _i == 2};

    assert_ok(make((change){
        .kind = CHANGE_START, .setup = {ms_difficulty_at(0)}, .layout = layout, .owner = owner}));
    assert_ok(make((change){.kind = CHANGE_MOVES, .moves = digs, .move_count = 2}));
    snapshot_release(game);
    assert_ok(history_read(history.data, history.size, &game, NULL));
    ck_assert_int_eq(snapshot_status(game), MS_WON);
    ck_assert_int_eq(verdict_for_record(game), owner.is_bot ? VERDICT_BOT : VERDICT_TOO_FAST);
    ck_assert_int_eq(verdict_for_leaderboard(game), VERDICT_TOO_FAST);
    ms_layout_free(layout);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("history");
    TCase *tests = suite_add_case(suite, "history");

    tcase_add_checked_fixture(tests, NULL, forget);
    tcase_add_test(tests, a_history_reads_back_as_the_game_after_every_change);
    tcase_add_test(tests, the_stored_format_is_pinned);
    tcase_add_test(tests, a_history_cut_inside_an_entry_is_refused);
    tcase_add_test(tests, what_a_newer_release_wrote_is_refused);
    tcase_add_test(tests, a_clock_well_behind_the_last_move_unranks_the_game);
    tcase_add_test(tests, a_win_in_one_click_is_no_record);
    tcase_add_test(tests, a_win_at_the_speed_limit_is_a_record_and_one_above_it_is_not);
    tcase_add_loop_test(tests, a_win_in_its_first_batch_takes_no_time_and_is_on_no_list, 0, 3);
    return suite;
}
