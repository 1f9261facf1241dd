/* The rules by example, among them the faults that other Minesweepers have shipped. */
#include "support/boards.h"

static ms_game *game;

static void free_game(void)
{
    ms_game_free(game);
}

static ms_state state(void)
{
    return ms_game_state(game, 0);
}

static void dig(int row, int col)
{
    assert_ok(ms_game_dig(game, (ms_cell){row, col}, 0));
}

static void mark(int row, int col, ms_mark wanted)
{
    assert_ok(ms_game_flag(game, (ms_cell){row, col}, wanted, 0));
}

static void chord(int row, int col)
{
    assert_ok(ms_game_chord(game, (ms_cell){row, col}, 0));
}

static ms_error hint_at(int row, int col)
{
    return ms_game_play(game, &(ms_move){.action = MS_HINT, .cell = {row, col}}, NULL);
}

START_TEST(a_flag_stops_the_flood_and_a_chord_on_a_zero_resumes_it)
{
    game = board_game("....*");
    mark(0, 1, MS_MARK_CYCLE);
    dig(0, 0);
    assert_shows(game, "0F###");
    ck_assert_int_eq(state().status, MS_PLAYING);
    ck_assert_int_eq(state().mines_left, 0);

    mark(0, 1, MS_MARK_NONE);
    chord(0, 0);
    assert_shows(game, "0001F");
    ck_assert_int_eq(state().status, MS_WON);
    ck_assert_int_eq(state().progress, 100);
}

START_TEST(a_chord_needs_exactly_its_number_of_flags)
{
    game = board_game("*.. ...");
    dig(1, 1);
    chord(1, 1);
    assert_shows(game, "### #1#");
    mark(0, 0, MS_MARK_FLAG);
    mark(0, 1, MS_MARK_FLAG);
    chord(1, 1);
    assert_shows(game, "FF# #1#");
    ck_assert_int_eq(state().version, 5);
}

START_TEST(a_chord_on_a_wrong_flag_loses_and_still_opens_the_safe_cells)
{
    game = board_game("*.. ...");
    dig(1, 1);
    mark(0, 2, MS_MARK_CYCLE);
    chord(1, 1);
    assert_shows(game, "X1! 110");
    ck_assert_int_eq(state().status, MS_LOST);
    ck_assert_int_eq(state().mines_left, 0);
}

START_TEST(digging_spares_a_flag_but_opens_a_question_mark)
{
    game = board_game(".*.");
    mark(0, 0, MS_MARK_CYCLE);
    dig(0, 0);
    assert_shows(game, "F##");
    ck_assert_int_eq(state().status, MS_READY);
    mark(0, 0, MS_MARK_CYCLE);
    assert_shows(game, "?##");
    dig(0, 0);
    assert_shows(game, "1##");
}

START_TEST(flagging_every_mine_does_not_win)
{
    game = board_game(".*.");
    dig(0, 0);
    mark(0, 1, MS_MARK_FLAG);
    ck_assert_int_eq(state().status, MS_PLAYING);
}

START_TEST(the_first_dig_is_safe_where_an_opening_would_not_fit)
{
    game = board_start((ms_setup){.size = {5, 5, 20}, .key = board_key(_i)});
    dig(2, 2);
    ck_assert_int_eq(state().status, MS_PLAYING);
    ck_assert_int_eq(state().opened, 1);
}

START_TEST(digging_the_only_safe_cell_wins_at_once)
{
    game = board_start((ms_setup){.size = {3, 3, 8}});
    dig(1, 1);
    assert_shows(game, "FFF F8F FFF");
    ck_assert_int_eq(state().status, MS_WON);
    ck_assert_int_eq(state().mines_left, 0);
}

START_TEST(rows_and_columns_are_not_confused)
{
    game = board_start((ms_setup){.size = {16, 10, 30}});
    dig(15, 0);
    ck_assert_int_eq(ms_game_dig(game, (ms_cell){0, 15}, 0), MS_ERR_COL);
    ck_assert_int_eq(ms_game_dig(game, (ms_cell){0, -1}, 0), MS_ERR_COL);
    ck_assert_int_eq(ms_game_dig(game, (ms_cell){16, 0}, 0), MS_ERR_ROW);
    ck_assert_int_eq(ms_game_dig(game, (ms_cell){-1, 0}, 0), MS_ERR_ROW);
    ck_assert_int_eq(state().version, 1);
}

START_TEST(the_largest_board_floods_in_one_dig)
{
    static uint16_t indexes[MS_MAX_SIDE * MS_MAX_SIDE];
    ms_changes changes = {.indexes = indexes};

    game = board_start((ms_setup){.size = {MS_MAX_SIDE, MS_MAX_SIDE, 1}});
    assert_ok(ms_game_play(game, &(ms_move){.action = MS_DIG}, &changes));
    ck_assert_int_eq(state().status, MS_WON);
    ck_assert_int_eq(changes.count, MS_MAX_SIDE * MS_MAX_SIDE);
}

START_TEST(more_flags_than_mines_leave_a_negative_count)
{
    game = board_start((ms_setup){.difficulty = ms_difficulty_find("easy")});
    for (int i = 0; i < 11; i++)
        mark(i / 9, i % 9, MS_MARK_CYCLE);
    ck_assert_int_eq(state().mines_left, -1);
}

START_TEST(a_flag_set_before_the_first_dig_survives_it)
{
    game = board_start((ms_setup){.difficulty = ms_difficulty_find("easy")});
    mark(0, 1, MS_MARK_FLAG);
    dig(0, 1);
    ck_assert(!ms_game_is_laid(game));
    dig(0, 0);
    ck_assert_mem_eq(board_shown(game), "0F", 2);
}

START_TEST(a_loss_shows_the_mines_and_the_wrong_flags)
{
    game = board_game("****...");
    mark(0, 1, MS_MARK_FLAG);
    mark(0, 2, MS_MARK_QUESTION);
    mark(0, 4, MS_MARK_FLAG);
    mark(0, 5, MS_MARK_QUESTION);
    dig(0, 0);
    assert_shows(game, "XF**!?#");
    ck_assert_int_eq(state().status, MS_LOST);
    ck_assert_int_eq(state().mines_left, 2);
}

START_TEST(the_last_move_has_the_mark_that_was_cycled_to)
{
    static const ms_mark cycle[] = {MS_MARK_FLAG, MS_MARK_QUESTION, MS_MARK_NONE};

    game = board_game(".*.");
    for (int i = 0; i < 3; i++) {
        mark(0, 2, MS_MARK_CYCLE);
        ck_assert_int_eq(state().last_move.mark, cycle[i]);
    }
    dig(0, 0);
    mark(0, 0, MS_MARK_CYCLE);
    ck_assert_int_eq(state().last_move.mark, MS_MARK_NONE);
    mark(0, 0, MS_MARK_FLAG);
    ck_assert_int_eq(state().last_move.mark, MS_MARK_FLAG);
    assert_shows(game, "1##");
}

START_TEST(a_hint_costs_twenty_points_but_never_goes_below_zero)
{
    game = board_game("***** *.*.* ***** *.*.*");
    dig(1, 1);
    ck_assert_int_eq(state().score, 16);
    assert_ok(hint_at(1, 3));
    ck_assert_int_eq(state().score, 16);
    dig(3, 1);
    assert_ok(hint_at(3, 3));
    ck_assert_int_eq(state().score, 16 + 10 - 20 + 10);
    ck_assert_int_eq(state().status, MS_WON);
}

START_TEST(a_hint_opens_a_flagged_cell_only_when_no_other_is_left)
{
    ms_cell cell;

    game = board_game(".*.*.*.");
    dig(0, 0);
    mark(0, 2, MS_MARK_FLAG);
    mark(0, 6, MS_MARK_FLAG);
    assert_ok(ms_game_pick_hint(game, &cell));
    ck_assert_int_eq(cell.col, 4);
    assert_ok(hint_at(0, 4));
    assert_ok(ms_game_pick_hint(game, &cell));
    assert_ok(hint_at(0, cell.col));
    ck_assert_int_eq(state().mines_left, 2);
}

START_TEST(a_game_has_three_hints_and_only_for_safe_unopened_cells)
{
    ms_cell cell;

    game = board_game(".*.*.*.*.*.");
    dig(0, 0);
    ck_assert_int_eq(hint_at(0, 0), MS_ERR_INVALID);
    ck_assert_int_eq(hint_at(0, 1), MS_ERR_INVALID);
    for (int i = 1; i <= 3; i++)
        assert_ok(hint_at(0, 2 * i));
    ck_assert_int_eq(state().hints_left, 0);
    ck_assert_int_eq(hint_at(0, 8), MS_ERR_NO_HINTS);
    ck_assert_int_eq(ms_game_pick_hint(game, &cell), MS_ERR_NO_HINTS);
}

START_TEST(refusals_come_in_order)
{
    game = board_game(".*.");
    ck_assert_int_eq(hint_at(0, 3), MS_ERR_COL);
    ck_assert_int_eq(hint_at(0, 0), MS_ERR_NOT_STARTED);
    ck_assert_int_eq(ms_game_resign(game, 0), MS_ERR_NOT_STARTED);
    dig(0, 0);
    assert_ok(ms_game_resign(game, 0));
    assert_shows(game, "1*#");
    ck_assert_int_eq(hint_at(1, 0), MS_ERR_ROW);
    ck_assert_int_eq(hint_at(0, 2), MS_ERR_GAME_OVER);
    ck_assert_int_eq(ms_game_resign(game, 0), MS_ERR_GAME_OVER);
}

START_TEST(an_unknown_action_or_mark_is_refused)
{
    game = board_game(".*.");
    ck_assert_int_eq(ms_game_play(game, &(ms_move){.action = MS_RESIGN + 1}, NULL), MS_ERR_INVALID);
    ck_assert_int_eq(ms_game_flag(game, (ms_cell){0, 0}, MS_MARK_NONE + 1, 0), MS_ERR_INVALID);
    ck_assert_int_eq(state().version, 0);
}

START_TEST(at_the_move_limit_only_resigning_is_left)
{
    static const struct {
        ms_size size;
        int limit;
    } cases[] = {{{9, 9, 40}, 10000}, {{255, 255, 30000}, 260100}};
    ms_error error = MS_OK;

    game = board_start((ms_setup){.size = cases[_i].size});
    while (!error)
        error = ms_game_dig(game, (ms_cell){0, 0}, 0);
    ck_assert_int_eq(error, MS_ERR_MOVE_LIMIT);
    ck_assert_int_eq(state().version, cases[_i].limit);
    ck_assert_int_eq(ms_game_check_action(game, MS_HINT), MS_ERR_MOVE_LIMIT);
    assert_ok(ms_game_resign(game, 0));
}

START_TEST(waiting_before_the_first_dig_or_after_the_end_adds_no_time)
{
    game = board_game(".*.");
    assert_ok(ms_game_flag(game, (ms_cell){0, 1}, MS_MARK_FLAG, 1000));
    ck_assert_int_eq(ms_game_state(game, 4000).elapsed_ms, 0);
    assert_ok(ms_game_dig(game, (ms_cell){0, 0}, 5000));
    ck_assert_int_eq(ms_game_state(game, 5250).elapsed_ms, 250);
    assert_ok(ms_game_dig(game, (ms_cell){0, 2}, 7000));
    ck_assert_int_eq(ms_game_state(game, 90000).elapsed_ms, 2000);
}

START_TEST(the_clock_neither_runs_backwards_nor_overflows)
{
    game = board_game(".*.");
    assert_ok(ms_game_dig(game, (ms_cell){0, 0}, -500));
    assert_ok(ms_game_chord(game, (ms_cell){0, 0}, 300));
    assert_ok(ms_game_chord(game, (ms_cell){0, 0}, 100));
    ck_assert_int_eq(state().last_move.at_ms, 300);
    ck_assert_int_eq(ms_game_state(game, INT64_MIN).elapsed_ms, 800);
    ck_assert_int_eq(ms_game_state(game, INT64_MAX).elapsed_ms, INT64_MAX);
}

START_TEST(statistics_wait_for_the_end_and_count_whole_openings)
{
    ms_stats stats;

    game = board_game("...*.*....*.*.");
    mark(0, 1, MS_MARK_FLAG);
    dig(0, 0);
    dig(0, 7);
    dig(0, 4);
    ck_assert_int_eq(ms_game_stats(game, &stats), MS_ERR_IN_PROGRESS);
    assert_ok(ms_game_resign(game, 0));
    assert_ok(ms_game_stats(game, &stats));
    ck_assert_int_eq(stats.openings, 2);
    ck_assert_int_eq(stats.islands, 3);
    ck_assert_int_eq(stats.bbbv, 5);
    ck_assert_int_eq(stats.bbbv_solved, 2);
    ck_assert_int_eq(stats.clicks, 4);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("rules");
    TCase *tests = suite_add_case(suite, "rules");

    tcase_add_checked_fixture(tests, NULL, free_game);
    tcase_add_test(tests, a_flag_stops_the_flood_and_a_chord_on_a_zero_resumes_it);
    tcase_add_test(tests, a_chord_needs_exactly_its_number_of_flags);
    tcase_add_test(tests, a_chord_on_a_wrong_flag_loses_and_still_opens_the_safe_cells);
    tcase_add_test(tests, digging_spares_a_flag_but_opens_a_question_mark);
    tcase_add_test(tests, flagging_every_mine_does_not_win);
    tcase_add_loop_test(tests, the_first_dig_is_safe_where_an_opening_would_not_fit, 0, 10);
    tcase_add_test(tests, digging_the_only_safe_cell_wins_at_once);
    tcase_add_test(tests, rows_and_columns_are_not_confused);
    tcase_add_test(tests, the_largest_board_floods_in_one_dig);
    tcase_add_test(tests, more_flags_than_mines_leave_a_negative_count);
    tcase_add_test(tests, a_flag_set_before_the_first_dig_survives_it);
    tcase_add_test(tests, a_loss_shows_the_mines_and_the_wrong_flags);
    tcase_add_test(tests, the_last_move_has_the_mark_that_was_cycled_to);
    tcase_add_test(tests, a_hint_costs_twenty_points_but_never_goes_below_zero);
    tcase_add_test(tests, a_hint_opens_a_flagged_cell_only_when_no_other_is_left);
    tcase_add_test(tests, a_game_has_three_hints_and_only_for_safe_unopened_cells);
    tcase_add_test(tests, refusals_come_in_order);
    tcase_add_test(tests, an_unknown_action_or_mark_is_refused);
    tcase_add_loop_test(tests, at_the_move_limit_only_resigning_is_left, 0, 2);
    tcase_add_test(tests, waiting_before_the_first_dig_or_after_the_end_adds_no_time);
    tcase_add_test(tests, the_clock_neither_runs_backwards_nor_overflows);
    tcase_add_test(tests, statistics_wait_for_the_end_and_count_whole_openings);
    return suite;
}
