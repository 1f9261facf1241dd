#include "http/rate.h"
#include "support/suite.h"

#define SECOND INT64_C(1000000)

enum {
    BURST = 10,
    REFILL_MS = 20000,
    ADA = 1,
    BEN = 2,
};

static rate limit;

static void create(void)
{
    ck_assert(rate_init(&limit, BURST, REFILL_MS));
}

static void destroy(void)
{
    rate_free(&limit);
}

static int take_all(uint64_t client, int64_t now_us)
{
    int taken = 0;

    while (rate_take(&limit, client, 1, 1, now_us) == 0)
        taken++;
    return taken;
}

START_TEST(a_bucket_gives_its_burst_and_then_refills_steadily)
{
    ck_assert_int_eq(take_all(ADA, 0), BURST);
    ck_assert_int_eq(rate_take(&limit, ADA, 1, 1, 0), 2);
    ck_assert_int_eq(take_all(ADA, 2 * SECOND - 1), 0);
    ck_assert_int_eq(take_all(ADA, 6 * SECOND), 3);
    ck_assert_int_eq(take_all(ADA, 1000 * SECOND), BURST);
    ck_assert_int_eq(take_all(BEN, 1000 * SECOND), BURST);
}

START_TEST(a_debt_is_paid_off_before_the_next_token)
{
    ck_assert_int_eq(rate_take(&limit, ADA, 25, BURST, 0), 0);
    ck_assert_int_eq(rate_take(&limit, ADA, 5, 0, 0), 0);
    ck_assert_int_eq(rate_take(&limit, ADA, 1, 1, 0), 42);
    ck_assert_int_eq(take_all(ADA, 42 * SECOND), 1);
}

START_TEST(an_absurd_cost_does_not_overflow)
{
    ck_assert_int_eq(rate_take(&limit, ADA, INT64_MAX, 0, 0), 0);
    ck_assert_int_gt(rate_take(&limit, ADA, 1, 1, 0), 3000);
}

START_TEST(a_flood_of_new_clients_is_served_and_frees_no_heavy_user)
{
    ck_assert_int_eq(take_all(ADA, 0), BURST);
    for (uint64_t client = BEN; client < 500000; client++)
        require(rate_take(&limit, client, 1, 1, 0) == 0, "a newcomer was refused");
    ck_assert_int_eq(take_all(ADA, 0), 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("rate");
    TCase *tests = suite_add_case(suite, "rate");

    tcase_add_checked_fixture(tests, create, destroy);
    tcase_add_test(tests, a_bucket_gives_its_burst_and_then_refills_steadily);
    tcase_add_test(tests, a_debt_is_paid_off_before_the_next_token);
    tcase_add_test(tests, an_absurd_cost_does_not_overflow);
    tcase_add_test(tests, a_flood_of_new_clients_is_served_and_frees_no_heavy_user);
    return suite;
}
