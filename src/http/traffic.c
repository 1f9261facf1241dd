#include "http/traffic.h"

#include "base/clock.h"
#include "base/log.h"
#include "http/request.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STATUS_LIMIT = 600,
    LABELS_SIZE = 256,
};

struct route_traffic {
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
    [SETBACK_MEMORY] = "reason=\"memory\"",
    [SETBACK_CONNECTIONS] = "reason=\"connections\"",
    [SETBACK_STREAMS] = "reason=\"streams\"",
    [SETBACK_STOPPING] = "reason=\"stopping\"",
    [SETBACK_SLOW_REQUEST] = "reason=\"slow_request\"",
    [SETBACK_SLOW_READER] = "reason=\"slow_reader\"",
};

bool traffic_init(traffic *counts, size_t route_count)
{
    *counts = (traffic){.routes = calloc(route_count + 1, sizeof *counts->routes)};
    return counts->routes != NULL;
}

void traffic_free(traffic *counts)
{
    free(counts->routes);
}

/* Never the client's own text, which may hold a secret id: only what the route table has too. */
static const char *loggable_path(const http_request *request)
{
    const http_application *application = &request->server->application;

    for (size_t i = 0; i < application->route_count; i++) {
        if (strcmp(application->routes[i].path, request->path) == 0)
            return application->routes[i].path;
    }
    return "other";
}

static void log_request(const http_request *request, int64_t elapsed_us)
{
    char client[INET6_ADDRSTRLEN];

    address_format(&request->client, client);
    log_write_always(LOG_LEVEL_INFO, "request",
                     (log_field[]){
                         LOG_TEXT("client", client),
                         LOG_TEXT("method", verb_name(request->method)),
                         LOG_TEXT("path", loggable_path(request)),
                         LOG_NUMBER("status", request->reply.status),
                         LOG_NUMBER("bytes", request->reply.size),
                         LOG_NUMBER("duration_us", elapsed_us),
                         {0},
                     });
}

void traffic_record(const http_request *request)
{
    struct route_traffic *route = &request->server->traffic.routes[request->route];
    int64_t elapsed_us = clock_monotonic_us() - request->arrived_us;

    counter_add(&route->replies[request->reply.status % STATUS_LIMIT], 1);
    histogram_observe(&route->latency, &histogram_latency, (uint64_t)elapsed_us);
    if (request->server->access_log)
        log_request(request, elapsed_us);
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

static void add_requests(const http_server *server, buffer *out)
{
    const char *name = "http_requests_total";
    char labels[LABELS_SIZE];

    metrics_declare(out, name, "counter", "Requests answered, by route and status.");
    for (size_t route = 0; route <= server->application.route_count; route++) {
        for (int status = 0; status < STATUS_LIMIT; status++) {
            uint64_t count = server->traffic.routes[route].replies[status];

            if (count > 0)
                metrics_add_sample(
                    out, name, format_labels(&server->application, route, status, labels), count);
        }
    }
}

static void add_latencies(const http_server *server, buffer *out)
{
    const char *name = "http_request_duration_seconds";
    char labels[LABELS_SIZE];

    metrics_declare(out, name, "histogram", "Time from a request's headers to its reply.");
    for (size_t route = 0; route <= server->application.route_count; route++)
        metrics_add_histogram(out, name, format_labels(&server->application, route, 0, labels),
                              &server->traffic.routes[route].latency, &histogram_latency);
}

static void add_setbacks(const http_server *server, buffer *out)
{
    const char *name = "http_refusals_total";

    metrics_declare(out, name, "counter", "Requests refused and connections dropped, by reason.");
    for (setback cause = SETBACK_NONE + 1; cause < SETBACK_COUNT; cause++)
        metrics_add_sample(out, name, setback_labels[cause], server->traffic.setbacks[cause]);
}

void http_add_metrics(const http_request *request, buffer *out)
{
    const http_server *server = request->server;

    add_requests(server, out);
    add_latencies(server, out);
    add_setbacks(server, out);
    metrics_add_gauge(out, "http_connections", "Open connections, event streams included.",
                      (uint64_t)server->connections.used);
    metrics_add_gauge(out, "http_connections_limit", "The most connections that may be open.",
                      (uint64_t)server->connections.limit.total);
    metrics_add_gauge(out, "http_streams", "Open event streams.", (uint64_t)server->streams.used);
    metrics_add_gauge(out, "http_in_flight_bytes", "Memory held by requests and replies.",
                      (uint64_t)server->memory.used);
}
