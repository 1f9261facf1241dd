#include "http/request.h"

#include "base/spares.h"
#include "http/bulk.h"

http_request *request_create(connection *link, const char *target)
{
    size_t size = strlen(target) + 1;
    http_request *request = spares_take(sizeof *request + size);

    if (!request)
        return NULL;
    *request = (http_request){.server = link->loop->server, .loop = link->loop, .link = link};
    request->target_size = size;
    memcpy(request->target, target, size);
    return request;
}

void request_free(http_request *request)
{
    claim_release(&request->memory);
    bulk_discard(request->loop, &request->reply.owned);
    request_clear_reply(request);
    buffer_free(&request->body);
    spares_give(request, sizeof *request + request->target_size);
}

void request_clear_reply(http_request *request)
{
    reply *answer = &request->reply;

    buffer_free(&answer->headers);
    buffer_free(&answer->owned);
    *answer = (reply){.is_fallback = answer->is_fallback};
}

/* ---- What the application may ask ---- */

const char *http_query(const http_request *request)
{
    return request->query;
}

const char *http_body(const http_request *request, size_t *size)
{
    *size = request->body.size;
    return request->body.data ? request->body.data : "";
}

const char *http_header(const http_request *request, const char *name)
{
    if (!request->link)
        return NULL;
    return MHD_lookup_connection_value(request->link->handle, MHD_HEADER_KIND, name);
}

uint64_t http_client(const http_request *request)
{
    return address_owner(&request->client);
}

bool http_is_limited(const http_request *request)
{
    return !request->is_exempt && request->server->requests.burst > 0;
}

bool http_is_stopping(const http_request *request)
{
    return request->server->is_stopping;
}

void http_add_metrics(const http_request *request, buffer *out)
{
    const http_server *server = request->server;

    counters_add_metrics(&server->counters, out);
    metrics_add_gauge(out, "http_connections", "Open connections, event streams included.",
                      (uint64_t)server->connections.used);
    metrics_add_gauge(out, "http_connections_limit", "The most connections that may be open.",
                      (uint64_t)server->connections.limit.total);
    metrics_add_gauge(out, "http_streams", "Open event streams.", (uint64_t)server->streams.used);
    metrics_add_gauge(out, "http_in_flight_bytes", "Memory held by requests and replies.",
                      (uint64_t)(server->memory.used + server->unsent_events.used));
}
