#include "http/reply.h"

#include "http/bulk.h"
#include "http/cors.h"
#include "http/headers.h"

#include <inttypes.h>
#include <stdio.h>

const refusal refusal_for_memory = {
    SETBACK_MEMORY,
    "Too much memory is held by requests and replies in flight. Try again shortly.",
    1,
};

void http_set_header(http_request *request, const char *name, const char *value)
{
    headers_add(&request->reply.headers, name, value);
}

void http_clear_headers(http_request *request)
{
    buffer_free(&request->reply.headers);
}

static void set_number(http_request *request, const char *name, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];

    (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    http_set_header(request, name, digits);
}

static void set_default(http_request *request, const char *name, const char *value)
{
    if (!headers_have(&request->reply.headers, name))
        http_set_header(request, name, value);
}

void reply_complete_headers(http_request *request, const char *content_type)
{
    set_default(request, "Cache-Control", "no-store");
    if (content_type) {
        /* Text may hold what a user wrote, and must never be taken for a page. */
        if (strncmp(content_type, "text/", strlen("text/")) == 0)
            set_default(request, "X-Content-Type-Options", "nosniff");
        http_set_header(request, "Content-Type", content_type);
    }
    cors_add_headers(request->server->cors_origins, request->origin, &request->reply.headers);
}

/* First a proper refusal; if there is no memory for that either, a status alone. */
static void reply_without_memory(http_request *request)
{
    if (!request->reply.is_fallback) {
        request->reply.is_fallback = true;
        reply_refuse(request, refusal_for_memory);
    } else {
        request_clear_reply(request);
        request->reply.status = MHD_HTTP_SERVICE_UNAVAILABLE;
        set_number(request, "Retry-After", refusal_for_memory.retry_seconds);
    }
}

void http_reply_static(http_request *request, int status, const char *content_type,
                       const void *body, size_t size)
{
    reply *answer = &request->reply;

    answer->status = status;
    answer->bytes = body;
    answer->size = size;
    reply_complete_headers(request, content_type);
    if (answer->headers.failed || answer->owned.failed)
        reply_without_memory(request);
}

void http_reply(http_request *request, int status, const char *content_type, buffer *body)
{
    buffer *owned = &request->reply.owned;

    if (body) {
        *owned = *body;
        *body = (buffer){0};
    }
    http_reply_static(request, status, content_type, owned->data, owned->size);
}

static http_refusal refusal_kind(setback cause)
{
    switch (cause) {
    case SETBACK_MALFORMED:
        return HTTP_MALFORMED;
    case SETBACK_NOT_FOUND:
        return HTTP_NOT_FOUND;
    case SETBACK_METHOD:
        return HTTP_METHOD_NOT_ALLOWED;
    case SETBACK_TOO_LARGE:
        return HTTP_TOO_LARGE;
    case SETBACK_RATE:
    case SETBACK_CREATIONS:
    case SETBACK_REGISTRATIONS:
        return HTTP_RATE_LIMITED;
    default:
        return HTTP_BUSY;
    }
}

static void set_allow(http_request *request, char allow[ALLOW_SIZE])
{
    (void)router_list_methods(&request->server->application, request->path, allow);
    http_set_header(request, "Allow", allow);
}

static void word_refusal(http_request *request, refusal why)
{
    const http_application *application = &request->server->application;
    char allow[ALLOW_SIZE];
    char detail[64 + ALLOW_SIZE];

    request_clear_reply(request); /* headers set so far were meant for another reply */
    if (why.cause == SETBACK_METHOD) {
        set_allow(request, allow);
        /* In the body too, because curl shows no headers unless it is asked to. */
        (void)snprintf(detail, sizeof detail, "%s It takes %s.", why.detail, allow);
        why.detail = detail;
    }
    if (why.retry_seconds > 0)
        set_number(request, "Retry-After", why.retry_seconds);
    application->refuse(application->context, request, refusal_kind(why.cause), why.detail);
}

bool reply_refuse(http_request *request, refusal why)
{
    counters_note_setback(&request->server->counters, why.cause);
    word_refusal(request, why);
    request->reply.refuses_for_rate = why.cause == SETBACK_RATE;
    return false;
}

void reply_to_preflight(http_request *request)
{
    char allow[ALLOW_SIZE];

    set_allow(request, allow);
    cors_add_preflight(allow, http_header(request, "Access-Control-Request-Headers"),
                       &request->reply.headers);
    http_reply(request, MHD_HTTP_NO_CONTENT, NULL, NULL);
    request->reply.refuses_for_rate = request->refusal.cause == SETBACK_RATE; /* so it is slowed */
}

/* These stand for a body that they leave out, so a length of 0 would be false. */
static bool has_unknown_length(const http_request *request)
{
    const reply *answer = &request->reply;

    return answer->status == MHD_HTTP_NOT_MODIFIED || answer->is_head_of_stream;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the library fixes the type */
static ssize_t read_nothing(void *context, uint64_t position, char *out, size_t size)
{
    (void)context, (void)position, (void)out, (void)size;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

static struct MHD_Response *create_response(const http_request *request)
{
    const reply *answer = &request->reply;

    if (!has_unknown_length(request))
        return MHD_create_response_from_buffer(answer->size, (void *)answer->bytes,
                                               MHD_RESPMEM_PERSISTENT);

    /* With chunks, 0.9.75 would send a last one after the head. Without, the connection ends. */
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
    if (response)
        (void)MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

enum MHD_Result reply_queue(http_request *request)
{
    const reply *answer = &request->reply;
    int64_t unclaimed = (int64_t)answer->owned.size - request->reserved;
    header each;

    /*
     * The work is done, and perhaps stored, so its reply goes out even past the memory limit. But
     * a client that had many requests admitted, and reads no reply, must not fill the server.
     */
    if (unclaimed > 0 && !claim_overdraw(&request->memory, unclaimed)) {
        counters_note_setback(&request->server->counters, SETBACK_SLOW_READER);
        return MHD_NO;
    }

    if (http_is_limited(request))
        bulk_pace(request->link->socket, answer->size);

    struct MHD_Response *response = create_response(request);
    if (!response)
        return MHD_NO;

    /* The library leaves out a header that has a line break, or that it has no memory for. */
    for (size_t offset = 0; headers_next(&answer->headers, &offset, &each);)
        (void)MHD_add_response_header(response, each.name, each.value);
    if (http_is_stopping(request))
        (void)MHD_add_response_header(response, "Connection", "close");

    enum MHD_Result queued =
        MHD_queue_response(request->link->handle, (unsigned)answer->status, response);
    MHD_destroy_response(response);
    return queued;
}

void reply_write_busy(http_server *server, buffer *out)
{
    const char *detail = "The server, or this client, has too many connections open.";
    http_request unread = {.server = server, .path = "", .query = "", .origin = ""};

    word_refusal(&unread, (refusal){SETBACK_CONNECTIONS, detail, 1});
    set_number(&unread, "Content-Length", (int64_t)unread.reply.size);
    headers_write(&unread.reply.headers, unread.reply.status, out);
    buffer_add(out, unread.reply.bytes, unread.reply.size);
    request_clear_reply(&unread);
}
