/* Days, weeks and months, as they fall at a fixed offset from UTC. Days count from 1970-01-01. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/span.h"

#include <stdint.h>

enum {
    CALENDAR_DAY_MS = 24 * 60 * 60 * 1000,
    CALENDAR_DATE_SIZE = sizeof "2026-12-25",
};

typedef enum period_kind {
    PERIOD_ALL,
    PERIOD_MONTH,
    PERIOD_WEEK, /* from Monday */
    PERIOD_DAY,
    PERIOD_KINDS,
} period_kind;

/* By kind, ending with NULL. */
extern const char *const period_names[];

typedef struct period {
    period_kind kind;
    int64_t first_day;
    int64_t from_ms, until_ms; /* all time runs from 0 to INT64_MAX */
} period;

int64_t calendar_day(int64_t time_ms, int offset_minutes);
int64_t calendar_midnight_ms(int64_t day, int offset_minutes);

/* The period of that kind which holds the day. */
period calendar_period(period_kind kind, int64_t day, int offset_minutes);

/* Reads and writes YYYY-MM-DD. */
bool calendar_parse_date(span text, int64_t *day);
void calendar_format_date(int64_t day, char text[CALENDAR_DATE_SIZE]);

/* Reads "Z", or such as "+09:00". */
bool calendar_parse_offset(span text, int *minutes);

/* Reads an RFC 3339 time, or else a date as the midnight that begins it. */
bool calendar_parse_time(span text, int offset_minutes, int64_t *time_ms);

#endif
