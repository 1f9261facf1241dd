/* One request and its reply, as data. dispatch.c carries it from phase to phase. */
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
    bool refuses_for_rate;
    bool was_held;
    bool is_fallback; /* memory ran out for an earlier attempt */
} reply;

/*
 * How a request waits. Suspending costs three syscalls, a tenth of a stored move, so a short wait
 * for http_resume() is spent parked instead: the daemon gets no reply, and keeps asking.
 */
typedef enum waiting {
    WAITING_NO,
    WAITING_GATHERED, /* for its handler, until the daemon's run is over */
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
    int64_t charged; /* tokens of its client's rate, beyond the first */
    claim memory;
    refusal refusal; /* given in place of calling the handler */

    buffer body;
    int64_t reading_left;  /* of what has been paid for: see admit_reading_delay_us() */
    uint64_t last_read_in; /* one of its loop's `daemon_runs` */
    int64_t reserved;      /* of `memory`, for the reply */
    reply reply;

    waiting waiting;
    LIST_LINK(http_request) in_gathered;
    void (*finish)(void *context); /* what http_resume() was asked to run */
    void *finish_context;
    letter resumption;
    chore release; /* from a hold */

    size_t target_size;
    char target[];
};

/* NULL if memory has run out. */
http_request *request_create(connection *link, const char *target);
void request_free(http_request *request);

/* Takes back the reply as built so far. */
void request_clear_reply(http_request *request);

#endif
