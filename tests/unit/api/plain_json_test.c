/* Whatever the short cut takes, jansson reads in the same way. */
#include "api/request/plain_json.h"
#include "support/suite.h"

#include <jansson.h>

#include <stdlib.h>

static const char move[] = " {\"gameId\": \"a-b\",\"row\":0,\r\n\"col\" : 12}\n";

static void assert_same_value(const json_t *value, const plain_member *member, const char *body)
{
    if (member->is_number)
        require(json_is_integer(value) &&
                    json_integer_value(value) == strtoll(member->value.text, NULL, 10),
                "a number differs in %s", body);
    else
        require(json_is_string(value) && span_equals(member->value, json_string_value(value)),
                "a string differs in %s", body);
}

/* Returns whether the short cut took the body. */
static bool compare_with_jansson(const char *body, size_t length)
{
    plain_member members[PLAIN_JSON_MEMBERS];
    size_t count = plain_json_split((span){body, length}, members);

    if (count == 0)
        return false;

    json_t *object = json_loadb(body, length, 0, NULL);
    require(json_object_size(object) == count, "jansson does not agree on %s", body);
    for (const plain_member *each = members; each < members + count; each++) {
        char *name = allocated(strndup(each->name.text, each->name.length));

        assert_same_value(json_object_get(object, name), each, body);
        free(name);
    }
    json_decref(object);
    return true;
}

START_TEST(an_ordinary_move_is_taken_and_no_part_of_one)
{
    for (size_t length = 0; length < sizeof move; length++)
        ck_assert_int_eq(compare_with_jansson(move, length), length >= sizeof move - 2);
}

START_TEST(no_change_of_one_byte_makes_the_two_disagree)
{
    int taken = 0;

    for (size_t at = 0; at < sizeof move - 1; at++) {
        for (int byte = 0; byte < 256; byte++) {
            char body[sizeof move];

            memcpy(body, move, sizeof move);
            body[at] = (char)byte;
            taken += compare_with_jansson(body, sizeof body - 1);
        }
    }
    ck_assert_int_gt(taken, 1000);
}

static const char *const declined[] = {
    "{}",
    "{\"a\":1,}",
    "{\"a\":-1}",
    "{\"a\":1.0}",
    "{\"a\":1e2}",
    "{\"a\":007}",
    "{\"a\":null}",
    "{\"a\":[1]}",
    "{\"a\":\"é\"}",
    "{\"a\":\"\\n\"}",
    "{\"a\":1}{}",
    "{\"a\":1,\"b\":2,\"c\":3,\"d\":4,\"e\":5,\"f\":6,\"g\":7,\"h\":8,\"i\":9}",
};

START_TEST(all_else_is_left_to_jansson)
{
    ck_assert(!compare_with_jansson(declined[_i], strlen(declined[_i])));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("plain JSON");
    TCase *tests = suite_add_case(suite, "plain JSON");

    tcase_add_test(tests, an_ordinary_move_is_taken_and_no_part_of_one);
    tcase_add_test(tests, no_change_of_one_byte_makes_the_two_disagree);
    tcase_add_loop_test(tests, all_else_is_left_to_jansson, 0, LENGTH_OF(declined));
    return suite;
}
