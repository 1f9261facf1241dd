/* How much the server holds at once, and for how long. docs/limits.md explains each figure. */
#ifndef HTTP_CAPACITY_H
#define HTTP_CAPACITY_H

#include "http/http.h"

enum {
    /* Holds a request's line and headers. It is zeroed for every request, so more is slower. */
    CONNECTION_MEMORY = 20 * 1024,
};

/* So much for everybody together, and so much of that for one client. */
typedef struct allowance {
    int64_t total;
    int64_t share;
} allowance;

typedef struct http_limits {
    allowance connections; /* streams among them */
    allowance streams;
    allowance memory;        /* bytes of requests and replies in flight */
    allowance unsent_events; /* bytes that streams hold for readers who are behind */
    int registrations;       /* an hour, for each client */
    int free_replies;        /* a second, for each client: refusals for its rate, and probes */
    int request_ms;          /* for a request to arrive whole */
    int idle_ms;             /* between a reply and the next request */
    int stall_ms;            /* for a reader to take what was sent */
    int heartbeat_ms;        /* of silence on a stream */
    int last_call_ms;        /* at shutdown, for a request that is on its way to begin */
    int shutdown_ms;         /* for clients to finish sending and reading */
    int sweep_ms;            /* between two looks at these deadlines */
    int parking_ms;          /* before a request that waits for its reply is suspended */
    bool favor_loopback;     /* a local peer that forwards for nobody has no share and no rate */
} http_limits;

/* The standard limits, lowered to fit the descriptors that the process may open. */
http_limits http_limits_for(int64_t descriptors, int threads);

/* Raises the process's limit on descriptors as far as it goes, and returns it. */
int64_t raise_descriptor_limit(void);

/* As http_server_start(), which uses the standard limits. */
http_server *http_server_start_within(const http_limits *limits, const http_options *options,
                                      const http_application *application, failure *why);

#endif
