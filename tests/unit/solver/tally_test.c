#include "solver/tally.h"
#include "support/suite.h"

START_TEST(binomials_far_beyond_a_double_keep_pascals_rule)
{
    for (int n = 10; n < 65025; n = 3 * n + 1) {
        msi_tally sum = msi_tally_sum(msi_tally_choose(n, n / 3), msi_tally_choose(n, n / 3 + 1));

        ck_assert_double_eq_tol(msi_tally_ratio(sum, msi_tally_choose(n + 1, n / 3 + 1)), 1, 1e-11);
    }
    ck_assert_double_eq_tol(msi_tally_choose(52, 5).digit, 2598960, 1e-6);
}

START_TEST(arithmetic_is_right_on_both_sides_of_a_carry)
{
    msi_tally below = msi_tally_of(MSI_TALLY_BASE * 0.75);
    msi_tally above = msi_tally_sum(below, below);

    ck_assert_int_eq(above.exponent, 1);
    ck_assert_double_eq(msi_tally_ratio(msi_tally_sum(below, above), below), 3);
    ck_assert_double_eq(msi_tally_ratio(below, above), 0.5);
    ck_assert_double_eq(msi_tally_scale(above, 1, 2).digit, below.digit);
}

START_TEST(only_a_zero_makes_a_chance_certain)
{
    msi_tally vast = msi_tally_choose(60000, 30000);
    msi_tally one = msi_tally_of(1);
    msi_tally none = msi_tally_of(0);

    ck_assert_double_gt(msi_tally_chance(one, vast), 0);
    ck_assert_double_lt(msi_tally_chance(vast, one), 1);
    ck_assert_double_eq(msi_tally_chance(none, vast), 0);
    ck_assert_double_eq(msi_tally_chance(one, none), 1);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("tallies");
    TCase *tests = suite_add_case(suite, "tallies");

    tcase_add_test(tests, binomials_far_beyond_a_double_keep_pascals_rule);
    tcase_add_test(tests, arithmetic_is_right_on_both_sides_of_a_carry);
    tcase_add_test(tests, only_a_zero_makes_a_chance_certain);
    return suite;
}
