/*
 * An HTTP server that knows no game: event loops, routing, CORS, client limits and event streams.
 *
 * A handler runs on an event loop, with the whole request in hand, and must not wait. It either
 * replies, or returns without replying and later, from any thread, calls http_resume() exactly
 * once. The request stays alive until it is replied to, even if the client has gone. Unless noted,
 * functions that take a request are for its loop alone: in the handler or the continuation.
 */
#ifndef HTTP_HTTP_H
#define HTTP_HTTP_H

#include "base/buffer.h"
#include "base/failure.h"

#define HTTP_MAX_BODY_SIZE ((size_t)256 * 1024)

typedef struct http_server http_server;
typedef struct http_request http_request;
typedef struct http_stream http_stream;

typedef enum http_method {
    HTTP_GET, /* serves HEAD too */
    HTTP_POST,
    HTTP_DELETE,
} http_method;

/* 404, 405, Allow and preflight all follow from the table of routes. */
typedef struct http_route {
    const char *path;
    http_method method;
    bool is_probe; /* exempt from the rate limit */
} http_route;

/* Why a request did not reach its handler, or may not go on. */
typedef enum http_refusal {
    HTTP_MALFORMED,
    HTTP_NOT_FOUND,
    HTTP_METHOD_NOT_ALLOWED,
    HTTP_TOO_LARGE,
    HTTP_RATE_LIMITED,
    HTTP_BUSY,
} http_refusal;

typedef struct http_application {
    void *context;
    const http_route *routes;
    size_t route_count;
    /* `route` is an index into `routes`. */
    void (*handle)(void *context, http_request *request, size_t route);
    /*
     * Must reply at once. `detail` is an English sentence for the programmer. Allow and, for
     * HTTP_RATE_LIMITED and HTTP_BUSY, Retry-After are already set.
     */
    void (*refuse)(void *context, http_request *request, http_refusal refusal, const char *detail);
} http_application;

typedef struct http_options {
    const char *host;
    int port; /* 0 picks a free one */
    int threads;
    int rate_limit;              /* requests a second for each client; 0 is off */
    int64_t creations_per_hour;  /* for each client: see http_charge_creation() */
    const char *trusted_proxies; /* comma-separated addresses or CIDRs, or NULL */
    const char *cors_origins;    /* comma-separated, or "*" */
    bool access_log;
} http_options;

/* Whether the options are well formed, without opening anything. */
bool http_options_check(const http_options *options, failure *why);

/* Whether the host and the port could be had just now. It does not keep them. */
bool http_can_listen(const http_options *options, failure *why);

/*
 * Makes room for the descriptors of a full server. Call it before starting any thread: after that,
 * the kernel stops whoever outgrows the table for about 10 ms, and that may be an event loop.
 */
void http_grow_descriptor_table(void);

http_server *http_server_start(const http_options *options, const http_application *application,
                               failure *why);

/* Such as "http://127.0.0.1:8080", with the port that was bound. */
const char *http_server_url(const http_server *server);

/* Stops listening, finishes the requests in hand, ends the streams and frees the server. */
void http_server_stop(http_server *server);

/* Asks a server for `path`. True if it replies 200 within a few seconds. */
bool http_check_health(const char *host, int port, const char *path, failure *why);

/* ---- The request ---- */

/* The text after '?', not decoded; "" if there is none. */
const char *http_query(const http_request *request);
const char *http_body(const http_request *request, size_t *size);

/*
 * The header's value, until the handler or continuation returns. NULL if it is absent; once the
 * client has gone, all may be.
 */
const char *http_header(const http_request *request, const char *name);

/* The same number for every request of one client. */
uint64_t http_client(const http_request *request);

/* Whether its client is held to a rate. */
bool http_is_limited(const http_request *request);

/* Of the server that the request came to. */
bool http_is_stopping(const http_request *request);
void http_add_metrics(const http_request *request, buffer *out);

/* ---- Limits. Those that return false have refused the request, through `refuse`. ---- */

/* Counts the request as `extra` more against the client's rate. */
bool http_charge(http_request *request, int extra);

/* The same for work already done: never refuses, but may leave the client in debt. */
void http_charge_afterwards(http_request *request, int extra);

/*
 * Whether other requests have put the client in debt since this one was admitted. Work that has
 * waited asks this before it begins, on any thread; if so, its continuation refuses the request.
 */
bool http_is_overdrawn(const http_request *request);
void http_refuse_overdrawn(http_request *request);

/* Counts one lasting thing that the client makes, against `creations_per_hour`. */
bool http_charge_creation(http_request *request);

/* The same for what takes a name, such as an account, which has an hourly allowance of its own. */
bool http_charge_registration(http_request *request);

/* Claims memory for a large reply, until it is sent, from the limit that bodies share. */
bool http_reserve(http_request *request, size_t size);

/* ---- The reply ---- */

/* Runs `finish` on the request's loop; it replies, or again leaves that for later. Any thread. */
void http_resume(http_request *request, void (*finish)(void *context), void *context);

/*
 * Lets the other requests that came in with this one go first, and then runs `finish`. If there
 * are none it returns false, and the caller goes on by itself.
 */
bool http_yield(http_request *request, void (*finish)(void *context), void *context);

/* Copies both. Cache-Control is no-store unless it is set here. */
void http_set_header(http_request *request, const char *name, const char *value);

/* Drops the headers set so far, which were meant for a reply that will not be sent. */
void http_clear_headers(http_request *request);

/* Takes the body's memory and leaves the buffer empty. NULL, with a NULL type, is no body. */
void http_reply(http_request *request, int status, const char *content_type, buffer *body);

/* For bytes that outlive the server. */
void http_reply_static(http_request *request, int status, const char *content_type,
                       const void *body, size_t size);

/* ---- Server-sent events ---- */

/* A stream pulls from its source, and only when its reader has taken all that came before. */
typedef struct http_source {
    void *context;
    /* Appends whole events, or nothing if there is no news. Returns false once it has ended. */
    bool (*read)(void *context, buffer *out);
    /* The last call, made exactly once. From its return on, the stream must not be woken. */
    void (*close)(void *context);
} http_source;

/*
 * Replies with a stream, which reads first after the calling handler or continuation has returned.
 * Returns NULL, having replied and without using `source`, for HEAD, past a limit, or if the
 * client has gone.
 */
http_stream *http_reply_stream(http_request *request, const http_source *source);

/* Tells the stream that its source has news. Any thread; quick, and never calls the source. */
void http_stream_wake(http_stream *stream);

#endif
