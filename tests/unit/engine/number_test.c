#include "support/boards.h"

START_TEST(guesses_are_counted_and_answered_until_the_win)
{
    ms_number game = {.secret = 42};

    assert_ok(ms_number_guess(&game, 41));
    ck_assert_int_eq(game.hint, MS_NUMBER_UP);
    assert_ok(ms_number_guess(&game, 43));
    ck_assert_int_eq(game.hint, MS_NUMBER_DOWN);
    assert_ok(ms_number_guess(&game, 42));
    ck_assert_int_eq(game.hint, MS_NUMBER_CORRECT);
    ck_assert_int_eq(ms_number_guess(&game, 42), MS_ERR_GAME_OVER);
    ck_assert_int_eq(game.attempts, 3);
}

START_TEST(a_guess_out_of_range_or_past_the_limit_is_not_counted)
{
    ms_number game = {.secret = 42, .attempts = 9999};

    ck_assert_int_eq(ms_number_guess(&game, 0), MS_ERR_INVALID);
    ck_assert_int_eq(ms_number_guess(&game, 101), MS_ERR_INVALID);
    assert_ok(ms_number_guess(&game, 100));
    ck_assert_int_eq(ms_number_guess(&game, 1), MS_ERR_MOVE_LIMIT);
    ck_assert_int_eq(game.attempts, 10000);
}

START_TEST(the_secret_can_be_any_number_from_1_to_100)
{
    int times[MS_NUMBER_MAX + 1] = {0};

    for (int seed = 0; seed < 2000; seed++) {
        ms_key key = board_key(seed);

        times[ms_number_start(&key).secret]++;
    }
    for (int secret = 0; secret <= MS_NUMBER_MAX; secret++)
        ck_assert_int_eq(times[secret] > 0, secret > 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("number");
    TCase *tests = suite_add_case(suite, "number");

    tcase_add_test(tests, guesses_are_counted_and_answered_until_the_win);
    tcase_add_test(tests, a_guess_out_of_range_or_past_the_limit_is_not_counted);
    tcase_add_test(tests, the_secret_can_be_any_number_from_1_to_100);
    return suite;
}
