/* The JSON writer, the reading of headers, and the languages' tables. */
#include "api/reply/emit.h"
#include "api/reply/messages.h"
#include "api/request/negotiate.h"
#include "base/span.h"
#include "support/suite.h"

#include <jansson.h>

START_TEST(commas_fall_between_values_and_nowhere_else)
{
    buffer out = {0};

    emit_open(&out, NULL, '{');
    emit_open(&out, "a", '[');
    emit_open(&out, NULL, '[');
    emit_close(&out, ']');
    emit_text(&out, NULL, "{");
    emit_text(&out, NULL, NULL);
    emit_real(&out, NULL, 0.1);
    emit_close(&out, ']');
    emit_bool(&out, "b", false);
    emit_integer(&out, "c", -1);
    emit_name(&out, "d", "");
    emit_close(&out, '}');
    ck_assert_str_eq(buffer_text(&out),
                     "{\"a\":[[],\"{\",null,0.1],\"b\":false,\"c\":-1,\"d\":\"\"}");
    buffer_free(&out);
}

START_TEST(jansson_reads_back_what_is_written)
{
    const double nearly_one = 1 - 0x1p-53;
    char text[160] = "김💣\u2028";
    buffer out = {0};

    for (size_t length = strlen(text), byte = 1; byte < 128; byte++)
        text[length++] = (char)byte;
    emit_open(&out, NULL, '[');
    emit_text(&out, NULL, text);
    emit_text(&out, NULL, "cut \xea\xb9");
    emit_real(&out, NULL, nearly_one);
    emit_close(&out, ']');

    json_t *read = allocated(json_loadb(out.data, out.size, 0, NULL));
    ck_assert_str_eq(json_string_value(json_array_get(read, 0)), text);
    ck_assert_str_eq(json_string_value(json_array_get(read, 1)), "cut \ufffd\ufffd");
    ck_assert(json_real_value(json_array_get(read, 2)) == nearly_one);
    json_decref(read);
    buffer_free(&out);
}

static const struct {
    const char *accept;
    bool prefers_text;
} accepts[] = {
    {NULL, false},
    {"*/*", false},
    {"text/plain", true},
    {"TEXT/Plain; charset=utf-8", true},
    {"text/*", true},
    {"text/plain, */*", true},
    {"text/plain;q=0", false},
    {"text/plain, application/json", false},
    {"application/json, text/plain, */*", false},
    {"application/json;q=0.5, text/plain;q=0.51", true},
    {"text/plain;q=0.5, */*", false},
    {"text/html,application/xml;q=0.9,*/*;q=0.8", false},
};

START_TEST(text_is_sent_only_where_it_is_preferred)
{
    ck_assert_int_eq(negotiate_prefers_text(accepts[_i].accept), accepts[_i].prefers_text);
}

START_TEST(the_best_liked_language_that_we_have_is_chosen)
{
    ck_assert_str_eq(language_tags[negotiate_language("fr, KO-kr;q=0.8, en;q=0.7", 0)], "ko");
    ck_assert_str_eq(language_tags[negotiate_language("ko;q=0.1,en-GB", 1)], "en");
    ck_assert_int_eq(negotiate_language("kok, ko;q=0, *", 0), 0);
    ck_assert_int_eq(negotiate_language(NULL, 1), 1);
}

START_TEST(every_language_has_every_message)
{
    for (int language = 0; language_tags[language]; language++) {
        for (int which = 0; which < MESSAGE_COUNT; which++)
            require(message_text(language, which), "%s lacks %d", language_tags[language], which);
    }
}

START_TEST(spaces_of_any_script_are_trimmed_and_letters_are_not)
{
    ck_assert(span_equals(span_trim(span_of("\u3000 \t김 à\u00a0\r\n")), "김 à"));
    ck_assert_uint_eq(span_trim(span_of(" \u2003")).length, 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("api text");
    TCase *tests = suite_add_case(suite, "text");

    tcase_add_test(tests, commas_fall_between_values_and_nowhere_else);
    tcase_add_test(tests, jansson_reads_back_what_is_written);
    tcase_add_loop_test(tests, text_is_sent_only_where_it_is_preferred, 0, LENGTH_OF(accepts));
    tcase_add_test(tests, the_best_liked_language_that_we_have_is_chosen);
    tcase_add_test(tests, every_language_has_every_message);
    tcase_add_test(tests, spaces_of_any_script_are_trimmed_and_letters_are_not);
    return suite;
}
