/* A stretch of text that is not ours, and has no terminator. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct span {
    const char *text;
    size_t length;
} span;

static inline span span_of(const char *text)
{
    return (span){text, strlen(text)};
}

static inline bool span_equals(span a, const char *text)
{
    return strlen(text) == a.length && memcmp(a.text, text, a.length) == 0;
}

/* Ignoring ASCII letter case. */
static inline bool span_matches(span a, const char *text)
{
    return strlen(text) == a.length && strncasecmp(a.text, text, a.length) == 0;
}

/* Without white space, of any script, at either end. */
span span_trim(span whole);

/* Takes off and returns what comes before the first `separator`, or else all of it. */
span span_split(span *rest, char separator);

/* Takes `prefix` off, if it is there in any letter case. */
bool span_skip(span *rest, const char *prefix);

/* Takes the next item that is not blank, trimmed, off a comma-separated list; false at its end. */
bool span_next_item(const char **list, span *item);

/* For "%.*s" in a message: no more than is needed to recognise it. */
#define SPAN_QUOTED(quoted) (int)((quoted).length < 60 ? (quoted).length : 60), (quoted).text

#endif
