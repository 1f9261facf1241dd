/* Starts the parts of the server, and stops them. */
#include "base/log.h"
#include "http/cors.h"
#include "http/listener.h"
#include "http/loop_thread.h"

#include <stdlib.h>

enum {
    EVENTS_PER_REQUEST = 50, /* a whole school may watch one game */
    BURST_SECONDS = 2,
    SECOND_MS = 1000,
    BURST_MS = BURST_SECONDS * SECOND_MS,
    HOUR_MS = 3600 * SECOND_MS,
    READING_BURST_MS = 125, /* a burst is read at full speed, while everybody else waits */
    CONNECTIONS_EXPECTED = 10000,
};

static const char *origins_of(const http_options *options)
{
    return options->cors_origins ? options->cors_origins : "";
}

bool http_options_check(const http_options *options, failure *why)
{
    proxies trusted;

    if (!options->host || !*options->host)
        return failure_set(why, "the host is empty");
    if (options->port < 0 || options->port > UINT16_MAX)
        return failure_set(why, "the port %d is not from 0 to %d", options->port, UINT16_MAX);
    if (options->threads < 1)
        return failure_set(why, "the server needs at least one thread");

    bool parsed = proxies_parse(&trusted, options->trusted_proxies, why);
    proxies_free(&trusted);
    return parsed && cors_check(origins_of(options), why);
}

static bool allocate_rates(http_server *server, const http_options *options)
{
    int64_t requests = options->rate_limit;
    int64_t free_replies = server->limits.free_replies;
    /* Never so few that one body in tiny chunks would run out of time. */
    int64_t readings = requests > free_replies ? requests : free_replies;

    /* A zeroed rate is no limit. */
    return requests <= 0 ||
           (rate_init(&server->requests, BURST_SECONDS * requests, BURST_MS) &&
            rate_init(&server->creations, options->creations_per_hour, HOUR_MS) &&
            rate_init(&server->registrations, server->limits.registrations, HOUR_MS) &&
            rate_init(&server->events, EVENTS_PER_REQUEST * requests, SECOND_MS) &&
            rate_init(&server->readings, readings, READING_BURST_MS) &&
            rate_init(&server->refusals, BURST_SECONDS * free_replies, BURST_MS) &&
            rate_init(&server->probes, BURST_SECONDS * free_replies, BURST_MS));
}

static bool allocate_parts(http_server *server, const http_options *options)
{
    server->cors_origins = strdup(origins_of(options));
    server->loops = calloc((size_t)options->threads, sizeof(loop *));
    return server->cors_origins && server->loops && allocate_rates(server, options) &&
           quota_init(&server->connections, server->limits.connections) &&
           quota_init(&server->streams, server->limits.streams) &&
           quota_init(&server->memory, server->limits.memory) &&
           quota_init(&server->unsent_events, server->limits.unsent_events) &&
           counters_init(&server->counters, &server->application);
}

static bool start_parts(http_server *server, const http_options *options, failure *why)
{
    if (!allocate_parts(server, options))
        return failure_set(why, "out of memory");
    if (!proxies_parse(&server->trusted, options->trusted_proxies, why))
        return false;
    for (; server->loop_count < (size_t)options->threads; server->loop_count++) {
        server->loops[server->loop_count] = loop_start(server, why);
        if (!server->loops[server->loop_count])
            return false;
    }
    server->listener = listener_start(server, options->host, options->port, why);
    return server->listener != NULL;
}

http_server *http_server_start_within(const http_limits *limits, const http_options *options,
                                      const http_application *application, failure *why)
{
    if (!http_options_check(options, why))
        return NULL;

    http_server *server = calloc(1, sizeof *server);
    if (!server) {
        failure_set(why, "out of memory");
        return NULL;
    }
    server->application = *application;
    server->limits = *limits;
    server->access_log = options->access_log;
    if (!start_parts(server, options, why)) {
        http_server_stop(server);
        return NULL;
    }
    return server;
}

http_server *http_server_start(const http_options *options, const http_application *application,
                               failure *why)
{
    int64_t descriptors = raise_descriptor_limit();
    http_limits limits = http_limits_for(descriptors, options->threads);
    http_server *server = http_server_start_within(&limits, options, application, why);

    if (server && limits.connections.total < CONNECTIONS_EXPECTED)
        log_event(LOG_LEVEL_WARN, "the limit on open files (ulimit -n) allows few connections",
                  LOG_NUMBER("files", descriptors),
                  LOG_NUMBER("connections", limits.connections.total));
    return server;
}

const char *http_server_url(const http_server *server)
{
    return listener_url(server->listener);
}

void http_server_stop(http_server *server)
{
    if (!server)
        return;
    server->is_stopping = true;
    listener_stop(server->listener);
    for (size_t i = 0; i < server->loop_count; i++)
        loop_ask_to_stop(server->loops[i]);
    for (size_t i = 0; i < server->loop_count; i++)
        loop_join(server->loops[i]);

    counters_free(&server->counters);
    quota_free(&server->unsent_events);
    quota_free(&server->memory);
    quota_free(&server->streams);
    quota_free(&server->connections);
    rate_free(&server->probes);
    rate_free(&server->refusals);
    rate_free(&server->readings);
    rate_free(&server->events);
    rate_free(&server->registrations);
    rate_free(&server->creations);
    rate_free(&server->requests);
    proxies_free(&server->trusted);
    free(server->loops);
    free(server->cors_origins);
    free(server);
}
