#include "base/calendar.h"

#include <ctype.h>
#include <time.h>

enum {
    MINUTE_MS = 60 * 1000,
    DAY_SECONDS = CALENDAR_DAY_MS / 1000,
    A_MONDAY = 4, /* 1970-01-05 */
};

const char *const period_names[] = {"all", "month", "week", "day", NULL};

static int64_t divide_down(int64_t number, int64_t by)
{
    return number / by - (number % by < 0);
}

int64_t calendar_day(int64_t time_ms, int offset_minutes)
{
    return divide_down(time_ms + (int64_t)offset_minutes * MINUTE_MS, CALENDAR_DAY_MS);
}

int64_t calendar_midnight_ms(int64_t day, int offset_minutes)
{
    return day * CALENDAR_DAY_MS - (int64_t)offset_minutes * MINUTE_MS;
}

static struct tm date_of(int64_t day)
{
    time_t seconds = day * DAY_SECONDS;
    struct tm date = {0};

    (void)gmtime_r(&seconds, &date); /* fails only for a year beyond an int */
    return date;
}

/* A month or a day past the last carries over. */
static int64_t day_of(int year, int month, int day_of_month)
{
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day_of_month};

    return timegm(&date) / DAY_SECONDS;
}

period calendar_period(period_kind kind, int64_t day, int offset_minutes)
{
    int64_t first = day;
    int64_t next = day + 1;

    if (kind == PERIOD_ALL)
        return (period){.kind = kind, .until_ms = INT64_MAX};
    if (kind == PERIOD_WEEK) {
        first = divide_down(day - A_MONDAY, 7) * 7 + A_MONDAY;
        next = first + 7;
    } else if (kind == PERIOD_MONTH) {
        struct tm date = date_of(day);

        first = day - date.tm_mday + 1;
        next = day_of(date.tm_year + 1900, date.tm_mon + 2, 1);
    }
    return (period){kind, first, calendar_midnight_ms(first, offset_minutes),
                    calendar_midnight_ms(next, offset_minutes)};
}

void calendar_format_date(int64_t day, char text[CALENDAR_DATE_SIZE])
{
    struct tm date = date_of(day);

    if (strftime(text, CALENDAR_DATE_SIZE, "%Y-%m-%d", &date) == 0)
        text[0] = '\0';
}

/* ---- Reading ---- */

/* Takes exactly so many digits, whose number is at most `most`. */
static bool take_number(span *rest, size_t digits, int most, int *number)
{
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        if (i == rest->length || !isdigit((unsigned char)rest->text[i]))
            return false;
        *number = *number * 10 + (rest->text[i] - '0');
    }
    *rest = (span){rest->text + digits, rest->length - digits};
    return *number <= most;
}

static bool take_date(span *rest, int64_t *day)
{
    int year;
    int month;
    int day_of_month;

    if (!take_number(rest, 4, 9998, &year) || !span_skip(rest, "-") ||
        !take_number(rest, 2, 12, &month) || !span_skip(rest, "-") ||
        !take_number(rest, 2, 31, &day_of_month))
        return false;
    *day = day_of(year, month, day_of_month);
    return year >= 1970 && month > 0 && date_of(*day).tm_mday == day_of_month;
}

static bool take_hours_and_minutes(span *rest, int *total)
{
    int hours;
    int minutes;

    if (!take_number(rest, 2, 23, &hours) || !span_skip(rest, ":") ||
        !take_number(rest, 2, 59, &minutes))
        return false;
    *total = hours * 60 + minutes;
    return true;
}

bool calendar_parse_date(span text, int64_t *day)
{
    return take_date(&text, day) && text.length == 0;
}

bool calendar_parse_offset(span text, int *minutes)
{
    bool is_west = span_skip(&text, "-");

    *minutes = 0;
    if (!is_west && span_matches(text, "Z"))
        return true;
    /* In a query, a plus sign that was not escaped arrives as a space. */
    if (!(is_west || span_skip(&text, "+") || span_skip(&text, " ")) ||
        !take_hours_and_minutes(&text, minutes))
        return false;
    if (is_west)
        *minutes = -*minutes;
    return text.length == 0;
}

bool calendar_parse_time(span text, int offset_minutes, int64_t *time_ms)
{
    int64_t day;
    int minutes = 0;
    int seconds = 0;
    int milliseconds = 0;

    if (!take_date(&text, &day))
        return false;
    if (text.length > 0) {
        if (!(span_skip(&text, "T") || span_skip(&text, " ")) ||
            !take_hours_and_minutes(&text, &minutes) || !span_skip(&text, ":") ||
            !take_number(&text, 2, 60, &seconds))
            return false;

        bool has_fraction = span_skip(&text, ".");
        for (int digit, worth = 100; has_fraction && take_number(&text, 1, 9, &digit); worth /= 10)
            milliseconds += digit * worth;
        if (!calendar_parse_offset(text, &offset_minutes))
            return false;
    }
    *time_ms = calendar_midnight_ms(day, offset_minutes) + (int64_t)minutes * MINUTE_MS +
               seconds * 1000 + milliseconds;
    return true;
}
