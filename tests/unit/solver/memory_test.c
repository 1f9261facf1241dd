/* Fails the Nth allocation, for each N. */
#include "support/allocator.h"
#include "support/positions.h"

static ms_error analyze(ms_view view)
{
    ms_analysis *analysis = NULL;
    ms_error error = ms_view_analyze(&view, &analysis);

    require((analysis == NULL) == (error != MS_OK), "a result came with an error");
    ms_analysis_free(analysis);
    return error;
}

static ms_error prove(ms_view view)
{
    const ms_random before = board_generator(0);
    ms_random random = before;
    ms_proof *proof = NULL;
    ms_error error = ms_view_prove(&view, &random, &proof);

    require((proof == NULL) == (error != MS_OK), "a result came with an error");
    require(!error || memcmp(&random, &before, sizeof random) == 0, "a failure drew a number");
    ms_proof_free(proof);
    return error;
}

static ms_error lay(ms_view view)
{
    ms_game *game = NULL;
    ms_error error = ms_game_new(&(ms_setup){.size = view.size, .no_guess = true}, &game);

    if (error)
        return error;
    error = ms_no_guess_lay(game, (ms_cell){0, 0});
    require(ms_game_is_laid(game) == !error, "mines were laid despite an error");
    ms_game_free(game);
    return error;
}

/* A needless guess, whose better cell is proved, and then a blunder. */
static ms_error review(ms_view view)
{
    static bool is_mine[] = {0, 1, 0, 0, 1, 0, 0, 0, 1, 0};
    const ms_move moves[] = {{MS_DIG, .cell = {0, 0}}, {MS_DIG, .cell = {0, 2}},
                             {MS_DIG, .cell = {0, 5}}, {MS_DIG, .cell = {0, 3}},
                             {MS_DIG, .cell = {0, 6}}, {MS_DIG, .cell = {0, 1}}};
    ms_replay replay = {&(ms_setup){.size = view.size}, &(ms_layout){view.size, is_mine}, moves,
                        LENGTH_OF(moves), NULL};
    ms_review *result = NULL;
    ms_error error = ms_replay_review(&replay, &result);

    require((result == NULL) == (error != MS_OK), "a result came with an error");
    require(error ||
                (result->counts[MS_GRADE_NEEDLESS] == 1 && result->counts[MS_GRADE_BLUNDER] == 1),
            "the game is not as described");
    ms_review_free(result);
    return error;
}

static void assert_each_failure_is_reported(ms_error (*call)(ms_view), ms_view view)
{
    int nth = 0;

    for (bool struck = true; struck;) {
        allocator_fail_after(++nth);

        ms_error error = call(view);
        struck = !allocator_is_armed();
        allocator_fail_after(0);
        require(error == (struck ? MS_ERR_MEMORY : MS_OK), "allocation %d: error %d", nth, error);
    }
    ck_assert_int_gt(nth, 1);
}

START_TEST(each_kind_of_work_reports_running_out_of_memory)
{
    small_position endgame = small_position_of(3, LIST("1###", "####", "###1"));
    small_position midgame = small_position_of(8, LIST("2#####", "######", "######", "#####1"));
    small_position counted = small_position_of(1, LIST("1##", "###"));

    assert_each_failure_is_reported(analyze, small_view(&endgame));
    assert_each_failure_is_reported(analyze, small_view(&midgame));
    assert_each_failure_is_reported(prove, small_view(&counted));
    assert_each_failure_is_reported(lay, (ms_view){.size = {5, 5, 8}});
    assert_each_failure_is_reported(review, (ms_view){.size = {1, 10, 3}});
}

/* A long strip, whose work outgrows the first block of scratch memory. */
START_TEST(running_out_part_of_the_way_through_is_reported_too)
{
    char cells[3 * MS_MAX_SIDE];

    memset(cells, MS_SHOW_HIDDEN, sizeof cells);
    for (int col = 1; col < MS_MAX_SIDE / 2; col += 2)
        cells[MS_MAX_SIDE + col] = '2';
    assert_each_failure_is_reported(prove, (ms_view){{3, MS_MAX_SIDE, 200}, cells});
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("solver memory");
    TCase *tests = suite_add_case(suite, "memory");

    tcase_add_test(tests, each_kind_of_work_reports_running_out_of_memory);
    tcase_add_test(tests, running_out_part_of_the_way_through_is_reported_too);
    return suite;
}
