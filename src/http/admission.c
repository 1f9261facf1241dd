#include "http/admission.h"

#include "base/clock.h"
#include "base/log.h"
#include "http/reply.h"

#include <stdlib.h>

#define TOO_LARGE ((refusal){SETBACK_TOO_LARGE, "The body is larger than 256 KiB.", 0})
#define RATE_DETAIL "This client has sent too many requests. Wait for Retry-After seconds."

enum {
    SMALL_BODY = 4096,
    MAX_HEAD_MEMORY = CONNECTION_MEMORY - 1024, /* the rest is for the reply's headers */
    MEMORY_OF_VALUE = 64, /* libmicrohttpd's note of each header, cookie and query parameter */
};

/* What a body costs to read, in bytes. */
enum {
    BYTES_PER_READING = 16 * 1024,                  /* one token of `readings` */
    BYTES_PER_CHUNK = 256,                          /* besides its own */
    BYTES_PER_CHUNKED_READ = 2 * CONNECTION_MEMORY, /* skipping a byte costs more than keeping it */
    READINGS_PER_PAUSE = 8,                         /* of a body in chunks: about 0.1 ms of work */
};

/* What one pass over the headers finds. A look-up by name would miss a header's other copies. */
typedef struct head {
    http_request *request;
    const char *length;
    const char *malformed; /* why the end of the body is in doubt */
    size_t cookie_size;
    bool expects_continue;
    bool is_forwarded;
    forwarding forwarding;
} head;

static void read_length(head *found, const char *value)
{
    if (!*value || value[strspn(value, "0123456789")])
        found->malformed = "Content-Length is not a number.";
    else if (found->length && strcmp(found->length, value) != 0)
        found->malformed = "The request has two different Content-Length headers.";
    found->length = value;
}

static void read_encoding(head *found, const char *value)
{
    if (found->request->is_chunked || strcasecmp(value, "chunked") != 0)
        found->malformed = "The only Transfer-Encoding accepted is a single \"chunked\".";
    found->request->is_chunked = true;
}

static void read_forwarding(head *found, const char *value)
{
    const connection *link = found->request->link;

    found->is_forwarded = true;
    if (link->is_proxy)
        proxies_follow(&found->request->server->trusted, &link->peer, value, &found->forwarding);
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *key,
                                   size_t key_size, const char *value, size_t value_size)
{
    head *found = context;
    span name = {key, key_size};

    (void)kind;
    if (span_matches(name, "Content-Length"))
        read_length(found, value);
    else if (span_matches(name, "Transfer-Encoding"))
        read_encoding(found, value);
    else if (span_matches(name, "X-Forwarded-For"))
        read_forwarding(found, value);
    else if (span_matches(name, "Origin"))
        found->request->origin = value;
    else if (span_matches(name, "Cookie"))
        found->cookie_size += value_size;
    else if (span_matches(name, "Expect"))
        found->expects_continue = true;
    else if (strpbrk(key, " \t")) /* a proxy might read "Content-Length :" as a length */
        found->malformed = "A header's name has a space in it.";
    return MHD_YES;
}

static void warn_of_forwarding(const http_request *request)
{
    char peer[INET6_ADDRSTRLEN];

    if (atomic_exchange(&request->server->warned_of_forwarding, true))
        return;
    address_format(&request->link->peer, peer);
    log_event(LOG_LEVEL_WARN,
              "ignoring X-Forwarded-For from a peer that is not a trusted proxy; if it is your "
              "proxy, name it in --trusted-proxy, or all its clients count as one",
              LOG_TEXT("peer", peer));
}

static void identify_client(http_request *request, const head *found)
{
    const connection *link = request->link;

    if (found->is_forwarded && !link->is_proxy)
        warn_of_forwarding(request);
    request->client = found->forwarding.has_client ? found->forwarding.client : link->peer;
    request->is_exempt = link->is_local && !found->is_forwarded;
    request->memory = (claim){
        .from = &request->server->memory,
        .client = http_client(request),
        .is_exempt = request->is_exempt,
    };
}

/* The seconds to wait, or 0 if the tokens were taken: see rate_take(). */
static int64_t take_tokens(const http_request *request, rate *limit, int64_t cost, int64_t needed)
{
    if (request->is_exempt || limit->burst == 0)
        return 0;
    return rate_take(limit, http_client(request), cost, needed, clock_monotonic_us());
}

static refusal check_route(const http_request *request)
{
    char allow[ALLOW_SIZE];

    if (!router_list_methods(&request->server->application, request->path, allow))
        return (refusal){SETBACK_NOT_FOUND, "No route has this path.", 0};
    if (request->method != VERB_OPTIONS)
        return (refusal){SETBACK_METHOD, "This path does not take this method.", 0};
    return (refusal){0};
}

/* Left to libmicrohttpd, a head that only just fits would be acted on, and its reply then lost. */
static bool leaves_room_for_reply(const head *found)
{
    struct MHD_Connection *handle = found->request->link->handle;
    size_t size =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    int values = MHD_get_connection_values_n(
        handle, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);

    /* It keeps a second copy of the cookies. */
    return size + found->cookie_size + (size_t)values * MEMORY_OF_VALUE <= MAX_HEAD_MEMORY;
}

static bool is_probe(const http_request *request)
{
    const http_application *application = &request->server->application;

    return request->route < application->route_count &&
           application->routes[request->route].is_probe;
}

static refusal check(http_request *request, const head *found, uint64_t length)
{
    http_server *server = request->server;
    bool has_route = request->route < server->application.route_count;
    int64_t wait_seconds = is_probe(request) ? 0 : take_tokens(request, &server->requests, 1, 1);
    refusal for_route = has_route ? (refusal){0} : check_route(request);

    if (wait_seconds > 0)
        return (refusal){SETBACK_RATE, RATE_DETAIL, wait_seconds};
    if (found->malformed)
        return (refusal){SETBACK_MALFORMED, found->malformed, 0};
    if (for_route.cause != SETBACK_NONE)
        return for_route;
    if (length > HTTP_MAX_BODY_SIZE)
        return TOO_LARGE;
    if (!leaves_room_for_reply(found))
        return (refusal){SETBACK_TOO_LARGE, "The query, headers and cookies are too large.", 0};
    if (is_probe(request) && length == 0)
        return (refusal){0};
    /* Counting the connection's memory bounds the requests that a client has through a proxy. */
    if (!claim_take(&request->memory, CONNECTION_MEMORY + (int64_t)length))
        return refusal_for_memory;
    return (refusal){0};
}

/* The daemon reads a bufferful before it shows any of the body, so a pause would not spare that. */
static int64_t free_reading(const http_request *request, uint64_t length)
{
    if (request->is_chunked)
        return BYTES_PER_CHUNKED_READ + SMALL_BODY;
    return length <= HTTP_MAX_BODY_SIZE ? CONNECTION_MEMORY - (int64_t)length : 0;
}

bool admit_request(http_request *request)
{
    head found = {.request = request};

    MHD_get_connection_values_n(request->link->handle, MHD_HEADER_KIND, read_header, &found);
    if (found.length && request->is_chunked)
        found.malformed = "The request has both Content-Length and Transfer-Encoding.";
    identify_client(request, &found);
    request->route = router_find(&request->server->application, request->method, request->path);

    uint64_t length = found.length ? strtoull(found.length, NULL, 10) : 0;
    request->refusal = check(request, &found, length);
    request->reading_left = free_reading(request, length);

    /* A small body is worth reading to keep the connection, unless the client waits to be asked. */
    return request->refusal.cause == SETBACK_NONE || !(found.malformed || found.expects_continue ||
                                                       request->is_chunked || length > SMALL_BODY);
}

/*
 * The daemon hides the padding that it skips between chunks. It reads a socket once in each run, so
 * the first piece of a run pays for a whole buffer of it.
 */
static void count_chunk(http_request *request, size_t size)
{
    request->reading_left -= BYTES_PER_CHUNK + (int64_t)size;
    if (request->last_read_in != request->loop->daemon_runs)
        request->reading_left -= BYTES_PER_CHUNKED_READ;
    request->last_read_in = request->loop->daemon_runs;
}

void admit_body(http_request *request, const char *data, size_t size)
{
    buffer *body = &request->body;

    if (request->is_chunked)
        count_chunk(request, size);
    /* A refused request is read on only if it is small: the refusal's wording may depend on it. */
    if (request->refusal.cause != SETBACK_NONE && request->is_chunked)
        return;
    if (size > HTTP_MAX_BODY_SIZE - body->size) {
        request->refusal = TOO_LARGE;
    } else if (request->is_chunked && !claim_take(&request->memory, (int64_t)size)) {
        request->refusal = refusal_for_memory;
    } else {
        buffer_add(body, data, size);
        if (!buffer_text(body))
            request->refusal = refusal_for_memory;
    }
    if (request->refusal.cause != SETBACK_NONE && request->is_chunked)
        buffer_free(body);
}

int64_t admit_reading_delay_us(http_request *request)
{
    if (request->reading_left >= 0 || request->is_exempt)
        return 0;

    /* A body with a length owes for all of itself at once. One in chunks pays a stretch ahead. */
    int64_t owed = -request->reading_left / BYTES_PER_READING;
    int64_t readings = owed + (request->is_chunked ? READINGS_PER_PAUSE : 1);

    request->reading_left += readings * BYTES_PER_READING;
    return rate_spend(&request->server->readings, http_client(request), readings,
                      request->loop->now_us);
}

bool admit_may_delay(const http_request *request)
{
    return !request->is_exempt && (request->reply.refuses_for_rate || is_probe(request));
}

int64_t admit_reply_delay_us(http_request *request)
{
    http_server *server = request->server;
    rate *limit = request->reply.refuses_for_rate ? &server->refusals : &server->probes;

    if (!admit_may_delay(request))
        return 0;
    /* Through a proxy, only its share of memory limits the connections that a client ties up. */
    if (request->link->is_proxy && !claim_take(&request->memory, CONNECTION_MEMORY))
        return 0;
    return rate_spend(limit, http_client(request), 1, request->loop->now_us);
}

bool http_charge(http_request *request, int extra)
{
    rate *limit = &request->server->requests;
    /* This is all that a full bucket has left, after what the request has had already. */
    int64_t most = limit->burst - 1 - request->charged;
    int64_t wait_seconds = take_tokens(request, limit, extra, extra < most ? extra : most);

    request->charged += extra;
    if (wait_seconds == 0)
        return true;
    /* One second more, for the token that the retry will take before it gets here. */
    return reply_refuse(request, (refusal){SETBACK_RATE, RATE_DETAIL, wait_seconds + 1});
}

void http_charge_afterwards(http_request *request, int extra)
{
    (void)take_tokens(request, &request->server->requests, extra, 0);
    request->charged += extra;
}

/* How long the client's debt will last. */
static int64_t debt_us(const http_request *request)
{
    return request->is_exempt ? 0
                              : rate_spend(&request->server->requests, http_client(request), 0,
                                           clock_monotonic_us());
}

bool http_is_overdrawn(const http_request *request)
{
    return !is_probe(request) &&
           debt_us(request) > request->charged * request->server->requests.token_ns / 1000;
}

void http_refuse_overdrawn(http_request *request)
{
    /* Once the debt is paid, the retry needs a token of its own. */
    int64_t wait_us = debt_us(request) + request->server->requests.token_ns / 1000;

    reply_refuse(request, (refusal){SETBACK_RATE, RATE_DETAIL, 1 + wait_us / 1000000});
}

static bool charge_hourly(http_request *request, rate *limit, setback cause)
{
    const char *detail =
        "This client has created too much this hour. Wait for Retry-After seconds.";
    int64_t wait_seconds = take_tokens(request, limit, 1, 1);

    return wait_seconds == 0 || reply_refuse(request, (refusal){cause, detail, wait_seconds});
}

bool http_charge_creation(http_request *request)
{
    return charge_hourly(request, &request->server->creations, SETBACK_CREATIONS);
}

bool http_charge_registration(http_request *request)
{
    return charge_hourly(request, &request->server->registrations, SETBACK_REGISTRATIONS);
}

bool http_reserve(http_request *request, size_t size)
{
    if (size > (size_t)request->server->memory.limit.total ||
        !claim_take(&request->memory, (int64_t)size))
        return reply_refuse(request, refusal_for_memory);
    request->reserved += (int64_t)size;
    return true;
}
