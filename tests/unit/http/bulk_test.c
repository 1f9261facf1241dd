#include "base/clock.h"
#include "http/bulk.h"
#include "support/sample_server.h"
#include "support/suite.h"

#include <stdlib.h>

enum {
    KIB = 1024,
};

START_TEST(a_client_with_a_rate_gets_a_large_reply_whole_and_no_faster_than_a_gigabit_a_second)
{
    sample.options.trusted_proxies = "127.0.0.1";
    sample.options.rate_limit = 100;
    sample_start();
    int64_t began_us = clock_monotonic_us();
    const reply *answer = sample_get_for("192.0.2.1", "/big?25000000");

    ck_assert_int_ge(clock_monotonic_us() - began_us, 180000);
    ck_assert_uint_eq(answer->size, 25000000);
    ck_assert_uint_eq(strspn(answer->body, "x"), answer->size);
    assert_status(sample_get_for("192.0.2.2", "/hello"), 200);
}

static const struct {
    size_t size;
    int fewest_turns, most_turns;
} bodies[] = {
    {0, 0, 0},
    {256UL * KIB, 0, 0},
    {256UL * KIB + 1, 1, 2},
    {4096UL * KIB, 16, 17},
};

START_TEST(a_large_body_is_freed_over_several_turns)
{
    loop owner = {0};
    size_t size = bodies[_i].size;
    buffer body = {.data = allocated(calloc(1, size + 1)), .size = size, .capacity = size + 1};
    int turns = 0;

    bulk_discard(&owner, &body);
    for (chore *due; (due = agenda_take(&owner.chores, owner.now_us)); turns++)
        due->run(due);
    ck_assert_int_ge(turns, bodies[_i].fewest_turns);
    ck_assert_int_le(turns, bodies[_i].most_turns);
    ck_assert_uint_eq(body.size, turns > 0 ? 0 : size);
    buffer_free(&body);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("bulk");
    TCase *tests = suite_add_case(suite, "bulk");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_test(
        tests, a_client_with_a_rate_gets_a_large_reply_whole_and_no_faster_than_a_gigabit_a_second);
    tcase_add_loop_test(tests, a_large_body_is_freed_over_several_turns, 0, LENGTH_OF(bodies));
    return suite;
}
