/* Periods at an offset from UTC, and the reading of dates and times. */
#include "base/calendar.h"
#include "base/clock.h"
#include "support/suite.h"

static int64_t time_of(const char *text)
{
    int64_t time_ms;

    require(calendar_parse_time(span_of(text), 0, &time_ms), "%s was not read", text);
    return time_ms;
}

static const struct {
    const char *time;
    int offset_minutes;
    period_kind kind;
    const char *from, *until;
} periods[] = {
    {"2027-01-31T14:59:59.999Z", 540, PERIOD_DAY, "2027-01-30T15:00:00Z", "2027-01-31T15:00:00Z"},
    {"2027-01-31T15:00:00Z", 540, PERIOD_DAY, "2027-01-31T15:00:00Z", "2027-02-01T15:00:00Z"},
    {"2027-01-31T14:59:59.999Z", 540, PERIOD_WEEK, "2027-01-24T15:00:00Z", "2027-01-31T15:00:00Z"},
    {"2027-01-31T15:00:00Z", 540, PERIOD_WEEK, "2027-01-31T15:00:00Z", "2027-02-07T15:00:00Z"},
    {"2027-01-01T03:29:00Z", -210, PERIOD_MONTH, "2026-12-01T03:30:00Z", "2027-01-01T03:30:00Z"},
    {"2028-02-29T12:00:00Z", 0, PERIOD_MONTH, "2028-02-01", "2028-03-01"},
};

START_TEST(a_period_begins_at_local_midnight_and_a_week_on_monday)
{
    int offset = periods[_i].offset_minutes;
    period found =
        calendar_period(periods[_i].kind, calendar_day(time_of(periods[_i].time), offset), offset);

    ck_assert_int_eq(found.from_ms, time_of(periods[_i].from));
    ck_assert_int_eq(found.until_ms, time_of(periods[_i].until));
}

START_TEST(a_time_is_read_in_each_way_that_rfc_3339_writes_it)
{
    char text[CLOCK_TEXT_SIZE];

    for (const char *const *time =
             LIST("2026-12-25T00:00:01.25Z", "2026-12-25t00:00:01.250999z",
                  "2026-12-25 09:00:01.250+09:00", "2026-12-24T20:30:01.25-03:30");
         *time; time++) {
        clock_format(time_of(*time), text);
        ck_assert_str_eq(text, "2026-12-25T00:00:01.250Z");
    }
}

START_TEST(times_go_on_past_2038)
{
    char text[CLOCK_TEXT_SIZE];

    ck_assert_int_eq(time_of("2038-01-20"), INT64_C(2147558400000));
    clock_format(time_of("9000-01-01"), text);
    ck_assert_str_eq(text, "9000-01-01T00:00:00.000Z");
}

START_TEST(what_is_no_time_is_refused)
{
    int64_t time_ms;

    for (const char *const *time = LIST(
             "", "2026-12", "2026-02-29", "2026-00-10", "2026-12-00", "26-12-25", "1969-12-31",
             "2026-12-25T24:00:00Z", "2026-12-25T09:00:00", "2026-12-25T09:00:00+9", "2026-12-25x");
         *time; time++)
        require(!calendar_parse_time(span_of(*time), 0, &time_ms), "%s was read", *time);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("calendar");
    TCase *tests = suite_add_case(suite, "calendar");

    tcase_add_loop_test(tests, a_period_begins_at_local_midnight_and_a_week_on_monday, 0,
                        LENGTH_OF(periods));
    tcase_add_test(tests, a_time_is_read_in_each_way_that_rfc_3339_writes_it);
    tcase_add_test(tests, times_go_on_past_2038);
    tcase_add_test(tests, what_is_no_time_is_refused);
    return suite;
}
