/* Buffers, UTF-8, logs, ids, times and metrics: all that base turns into text. */
#include "base/clock.h"
#include "base/failure.h"
#include "base/id.h"
#include "base/log.h"
#include "base/metrics.h"
#include "base/utf8.h"
#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

START_TEST(a_buffer_holds_all_that_is_added)
{
    buffer out = {0};

    ck_assert_str_eq(buffer_text(&out), "");
    buffer_add_integer(&out, INT64_MIN);
    buffer_add_format(&out, "|%300s|", "wide");
    buffer_add_integer(&out, 0);
    ck_assert_uint_eq(out.size, 20 + 302 + 1);
    ck_assert_mem_eq(out.data, "-9223372036854775808| ", 22);
    ck_assert_str_eq(buffer_text(&out) + out.size - 6, "wide|0");
    buffer_free(&out);
}

START_TEST(a_buffer_that_cannot_grow_takes_nothing_more)
{
    buffer out = {0};

    buffer_add_text(&out, "kept");
    ck_assert(!buffer_reserve(&out, SIZE_MAX - 1));
    buffer_add_text(&out, "!");
    ck_assert(out.failed);
    ck_assert_uint_eq(out.size, 4);
    ck_assert_ptr_null(buffer_text(&out));
    buffer_free(&out);
}

static const char *const malformed[] = {
    "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xea\xb9", "\xff",
};

START_TEST(malformed_utf8_is_known)
{
    ck_assert(utf8_is_valid("aé김💣", strlen("aé김💣")));
    ck_assert(!utf8_is_valid(malformed[_i], strlen(malformed[_i])));
}

START_TEST(users_text_cannot_forge_a_log_line)
{
    FILE *captured = allocated(tmpfile());
    char line[256] = "";

    ck_assert_int_eq(dup2(fileno(captured), STDERR_FILENO), STDERR_FILENO);
    log_event(LOG_LEVEL_DEBUG, "dropped");
    log_event(LOG_LEVEL_WARN, "named", LOG_TEXT("player", "김\" a=\\\n\x1b\xff"),
              LOG_NUMBER("n", -3));
    rewind(captured);
    ck_assert_uint_gt(fread(line, 1, sizeof line - 1, captured), 0);
    ck_assert_str_eq(strchr(line, ' '), " level=warn msg=\"named\" "
                                        "player=\"김\\\" a=\\\\\\u000a\\u001b\\ufffd\" n=-3\n");
    ck_assert_int_eq(fclose(captured), 0);
}

START_TEST(a_failure_is_one_line)
{
    failure why;

    ck_assert(!failure_set(&why, "cannot open %s", "a\nb"));
    ck_assert_str_eq(why.text, "cannot open a b");
}

/* Stored games are found by this value, so it can never change. */
START_TEST(the_public_id_of_a_secret_is_pinned)
{
    char text[ID_TEXT_LENGTH + 1];
    id secret;

    ck_assert(id_parse("550E8400-e29b-41d4-a716-446655440000", ID_TEXT_LENGTH, &secret));
    id derived = id_public(&secret);
    id_format(&derived, text);
    ck_assert_str_eq(text, "44306518-daee-594d-8ac2-651974751cc7");
}

START_TEST(an_id_with_any_character_wrong_is_refused)
{
    char text[] = "550e8400-e29b-41d4-a716-446655440000";
    id parsed;

    ck_assert(!id_parse(text, ID_TEXT_LENGTH - 1, &parsed));
    text[_i] = text[_i] == '-' ? '0' : "g-:/@G`"[_i % 7];
    ck_assert(!id_parse(text, ID_TEXT_LENGTH, &parsed));
}

START_TEST(new_ids_are_random_uuids)
{
    char text[ID_TEXT_LENGTH + 1];
    id first;
    id second;

    ck_assert(id_generate(&first) && id_generate(&second));
    ck_assert(!id_equal(&first, &second));
    id_format(&first, text);
    ck_assert_int_eq(text[14], '4');
    ck_assert_ptr_nonnull(strchr("89ab", text[19]));
}

START_TEST(the_clock_counts_from_its_anchor)
{
    char text[CLOCK_TEXT_SIZE];

    clock_anchor(951782400007);
    ck_assert_int_ge(clock_now_ms(), 951782400007);
    ck_assert_int_lt(clock_now_ms(), 951782400007 + PATIENCE_MS);
    clock_format(951782400007, text);
    ck_assert_str_eq(text, "2000-02-29T00:00:00.007Z");
}

START_TEST(a_histogram_is_cumulative_with_inclusive_bounds)
{
    static histogram seen;
    buffer out = {0};

    histogram_observe(&seen, &histogram_latency, 100);
    histogram_observe(&seen, &histogram_latency, 101);
    histogram_observe(&seen, &histogram_latency, 6000000);
    metrics_add_histogram(&out, "x", "a=\"b\"", &seen, &histogram_latency);

    const char *text = buffer_text(&out);
    ck_assert_ptr_nonnull(strstr(text, "minesweeper_x_bucket{a=\"b\",le=\"0.0001\"} 1\n"));
    ck_assert_ptr_nonnull(strstr(text, "le=\"5\"} 2\n"));
    ck_assert_ptr_nonnull(strstr(text, "le=\"+Inf\"} 3\nminesweeper_x_sum{a=\"b\"} 6.000201\n"));
    buffer_free(&out);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("base");
    TCase *tests = suite_add_case(suite, "text");

    tcase_add_test(tests, a_buffer_holds_all_that_is_added);
    tcase_add_test(tests, a_buffer_that_cannot_grow_takes_nothing_more);
    tcase_add_loop_test(tests, malformed_utf8_is_known, 0, LENGTH_OF(malformed));
    tcase_add_test(tests, users_text_cannot_forge_a_log_line);
    tcase_add_test(tests, a_failure_is_one_line);
    tcase_add_test(tests, the_public_id_of_a_secret_is_pinned);
    tcase_add_loop_test(tests, an_id_with_any_character_wrong_is_refused, 0, ID_TEXT_LENGTH);
    tcase_add_test(tests, new_ids_are_random_uuids);
    tcase_add_test(tests, the_clock_counts_from_its_anchor);
    tcase_add_test(tests, a_histogram_is_cumulative_with_inclusive_bounds);
    return suite;
}
