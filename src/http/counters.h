/* The counts of replies and refusals that /metrics shows. Any thread. */
#ifndef HTTP_COUNTERS_H
#define HTTP_COUNTERS_H

#include "base/metrics.h"
#include "http/http.h"

/* Why a request was refused, or a connection turned away or dropped. */
typedef enum setback {
    SETBACK_NONE,
    SETBACK_MALFORMED,
    SETBACK_NOT_FOUND,
    SETBACK_METHOD,
    SETBACK_TOO_LARGE,
    SETBACK_RATE,
    SETBACK_CREATIONS,
    SETBACK_REGISTRATIONS,
    SETBACK_MEMORY,
    SETBACK_CONNECTIONS,
    SETBACK_STREAMS,
    SETBACK_STOPPING,
    SETBACK_SLOW_REQUEST,
    SETBACK_SLOW_READER,
    SETBACK_COUNT,
} setback;

typedef struct counters {
    const http_application *application;
    struct route_counters *routes; /* the application's, then one for all other requests */
    counter setbacks[SETBACK_COUNT];
} counters;

bool counters_init(counters *counts, const http_application *application);
void counters_free(counters *counts);

static inline void counters_note_setback(counters *counts, setback cause)
{
    counter_add(&counts->setbacks[cause], 1);
}

void counters_note_reply(counters *counts, size_t route, int status, int64_t elapsed_us);

void counters_add_metrics(const counters *counts, buffer *out);

#endif
