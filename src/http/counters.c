#include "http/counters.h"

#include "http/router.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STATUS_LIMIT = 600,
    LABELS_SIZE = 256,
};

struct route_counters {
    histogram latency;
    counter replies[STATUS_LIMIT];
};

static const char *const setback_labels[SETBACK_COUNT] = {
    [SETBACK_MALFORMED] = "reason=\"malformed\"",
    [SETBACK_NOT_FOUND] = "reason=\"not_found\"",
    [SETBACK_METHOD] = "reason=\"method_not_allowed\"",
    [SETBACK_TOO_LARGE] = "reason=\"too_large\"",
    [SETBACK_RATE] = "reason=\"rate\"",
    [SETBACK_CREATIONS] = "reason=\"creations\"",
    [SETBACK_REGISTRATIONS] = "reason=\"registrations\"",
    [SETBACK_MEMORY] = "reason=\"memory\"",
    [SETBACK_CONNECTIONS] = "reason=\"connections\"",
    [SETBACK_STREAMS] = "reason=\"streams\"",
    [SETBACK_STOPPING] = "reason=\"stopping\"",
    [SETBACK_SLOW_REQUEST] = "reason=\"slow_request\"",
    [SETBACK_SLOW_READER] = "reason=\"slow_reader\"",
};

bool counters_init(counters *counts, const http_application *application)
{
    *counts = (counters){
        .application = application,
        .routes = calloc(application->route_count + 1, sizeof *counts->routes),
    };
    return counts->routes != NULL;
}

void counters_free(counters *counts)
{
    free(counts->routes);
}

void counters_note_reply(counters *counts, size_t route, int status, int64_t elapsed_us)
{
    counter_add(&counts->routes[route].replies[status % STATUS_LIMIT], 1);
    /* Some are sent late on purpose, and one client could make the server look slow. */
    if (status != 429)
        histogram_observe(&counts->routes[route].latency, &histogram_latency, (uint64_t)elapsed_us);
}

/* With a `status` of 0, the labels of the route alone. */
static const char *format_labels(const http_application *application, size_t route, int status,
                                 char labels[LABELS_SIZE])
{
    bool is_known = route < application->route_count;
    verb method = is_known ? (verb)application->routes[route].method : VERB_OTHER;
    int length = snprintf(labels, LABELS_SIZE, "method=\"%s\",route=\"%.200s\"", verb_name(method),
                          is_known ? application->routes[route].path : "other");

    if (status != 0)
        (void)snprintf(labels + length, (size_t)(LABELS_SIZE - length), ",status=\"%d\"", status);
    return labels;
}

static void add_requests(const counters *counts, buffer *out)
{
    const char *name = "http_requests_total";
    char labels[LABELS_SIZE];

    metrics_declare(out, name, "counter", "Requests answered, by route and status.");
    for (size_t route = 0; route <= counts->application->route_count; route++) {
        for (int status = 0; status < STATUS_LIMIT; status++) {
            uint64_t count = counts->routes[route].replies[status];

            /* 500 shows at zero too, so that an alert sees the first one after a restart. */
            if (count > 0 || status == 500)
                metrics_add_sample(
                    out, name, format_labels(counts->application, route, status, labels), count);
        }
    }
}

static void add_latencies(const counters *counts, buffer *out)
{
    const char *name = "http_request_duration_seconds";
    char labels[LABELS_SIZE];

    metrics_declare(out, name, "histogram",
                    "Time from a request's headers to its reply, unless that is 429.");
    for (size_t route = 0; route <= counts->application->route_count; route++)
        metrics_add_histogram(out, name, format_labels(counts->application, route, 0, labels),
                              &counts->routes[route].latency, &histogram_latency);
}

static void add_setbacks(const counters *counts, buffer *out)
{
    const char *name = "http_refusals_total";

    metrics_declare(out, name, "counter", "Requests refused and connections dropped, by reason.");
    for (setback cause = SETBACK_NONE + 1; cause < SETBACK_COUNT; cause++)
        metrics_add_sample(out, name, setback_labels[cause], counts->setbacks[cause]);
}

void counters_add_metrics(const counters *counts, buffer *out)
{
    add_requests(counts, out);
    add_latencies(counts, out);
    add_setbacks(counts, out);
}
