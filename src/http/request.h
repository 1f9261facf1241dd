/*
 * One request and its reply. request.c carries it from phase to phase, admission.c decides whether
 * it may go on, and reply.c builds the answer.
 */
#ifndef HTTP_REQUEST_H
#define HTTP_REQUEST_H

#include "http/connection.h"
#include "http/router.h"

typedef struct refusal {
    setback cause;
    const char *detail;
    int64_t retry_seconds; /* or 0 */
} refusal;

typedef struct reply {
    int status; /* 0 until there is a reply */
    buffer headers;
    const void *bytes;
    size_t size;
    buffer owned;           /* holds `bytes`, unless they are static */
    bool is_stream;         /* the socket has gone to a stream, which sends the reply */
    bool is_head_of_stream; /* to HEAD, where GET would have opened one */
    bool is_fallback;       /* memory ran out for an earlier attempt */
} reply;

/*
 * How a request waits for http_resume(). Suspending costs three syscalls, a tenth of a stored move,
 * so a short wait is spent parked instead: the daemon gets no reply, and keeps asking.
 */
typedef enum waiting {
    WAITING_NO,
    WAITING_PARKED,
    WAITING_SUSPENDED,
    WAITING_ORPHANED, /* its connection broke while it was parked */
} waiting;

struct http_request {
    http_server *server;
    loop *loop;
    connection *link; /* NULL for an orphan, and within reply_write_busy() */

    /* Known from the headers on. */
    int64_t arrived_us;
    verb method;
    const char *path;
    const char *query;
    const char *origin;
    size_t route; /* the application's `route_count` if there is none */
    address client;
    bool is_exempt; /* from rates and shares */
    bool is_chunked;
    claim memory;
    refusal refusal; /* given in place of calling the handler */

    buffer body;
    int64_t reserved; /* of `memory`, for the reply */
    reply reply;

    waiting waiting;
    void (*finish)(void *context); /* what http_resume() was asked to run */
    void *finish_context;
    letter resumption;

    char target[];
};

/* libmicrohttpd's callbacks: for the request's first line, for each step after it, for its end. */
void *request_begin(void *context, const char *target, struct MHD_Connection *handle);
enum MHD_Result request_advance(void *context, struct MHD_Connection *handle, const char *path,
                                const char *method, const char *version, const char *data,
                                size_t *size, void **slot);
void request_end(void *context, struct MHD_Connection *handle, void **slot,
                 enum MHD_RequestTerminationCode how);

/*
 * Reads the headers, names the client, finds the route and sets `refusal` if the request may not
 * go on. Returns false if that must be sent at once, without waiting for the body.
 */
bool admit_request(http_request *request);

/* Keeps a piece of the body, or sets `refusal`. */
void admit_body(http_request *request, const char *data, size_t size);

extern const refusal refusal_for_memory;

/* Has the application word the refusal. Returns false, for `return reply_refuse(...)`. */
bool reply_refuse(http_request *request, refusal why);

void reply_to_preflight(http_request *request);

/* Adds the headers that every reply has. */
void reply_complete_headers(http_request *request, const char *content_type);

/* Hands the reply to libmicrohttpd. */
enum MHD_Result reply_queue(http_request *request);

void reply_free(reply *answer);

/* Writes the whole reply for a connection that there is no room for. */
void reply_write_busy(http_server *server, buffer *out);

#endif
