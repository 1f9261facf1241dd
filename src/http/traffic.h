/* What the server counts and logs of its traffic. Any thread. */
#ifndef HTTP_TRAFFIC_H
#define HTTP_TRAFFIC_H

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
    SETBACK_MEMORY,
    SETBACK_CONNECTIONS,
    SETBACK_STREAMS,
    SETBACK_STOPPING,
    SETBACK_SLOW_REQUEST,
    SETBACK_SLOW_READER,
    SETBACK_COUNT,
} setback;

typedef struct traffic {
    struct route_traffic *routes; /* the application's, then one for all other requests */
    counter setbacks[SETBACK_COUNT];
} traffic;

bool traffic_init(traffic *counts, size_t route_count);
void traffic_free(traffic *counts);

static inline void traffic_count_setback(traffic *counts, setback cause)
{
    counter_add(&counts->setbacks[cause], 1);
}

/* Counts the reply that the request has been given, and writes its line in the access log. */
void traffic_record(const http_request *request);

#endif
