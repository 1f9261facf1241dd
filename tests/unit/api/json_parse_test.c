#include "api/request/json_parse.h"
#include "support/allocator.h"
#include "support/suite.h"

#define LONG_NAME "a name that outgrows the lexer's first buffer"

START_TEST(each_failed_allocation_is_told_and_gives_no_value)
{
    int nth = 0;

    json_parse_init();
    for (bool struck = true; struck;) {
        bool lacked_memory;

        allocator_fail_after(++nth);
        json_t *parsed =
            json_parse(span_of("{\"player\":\"" LONG_NAME "\"}"), 0, NULL, &lacked_memory);
        struck = !allocator_is_armed();
        allocator_fail_after(0);

        ck_assert_int_eq(lacked_memory, struck);
        if (struck)
            ck_assert_ptr_null(parsed);
        else
            ck_assert_str_eq(json_string_value(json_object_get(parsed, "player")), LONG_NAME);
        json_decref(parsed);
    }
    ck_assert_int_gt(nth, 1);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("json parse");

    tcase_add_test(suite_add_case(suite, "memory"),
                   each_failed_allocation_is_told_and_gives_no_value);
    return suite;
}
