/*
 * An event loop: one thread, with a libmicrohttpd daemon of its own in external epoll mode. The
 * library's own threads stall when exactly 128 or 256 sockets are ready.
 */
#ifndef HTTP_LOOP_H
#define HTTP_LOOP_H

#include "base/list.h"
#include "http/linger.h"
#include "http/mailbox.h"
#include "http/server.h"

#include <microhttpd.h>
typedef struct loop {
    http_server *server;
    mailbox mailbox;
    atomic_int load; /* its connections and streams */

    /* The rest is for its own thread. */
    pthread_t thread;
    struct MHD_Daemon *daemon;
    int daemon_epoll;
    int stream_epoll;
    LIST_OF(connection) connections;
    LIST_OF(http_stream) streams;
    LIST_OF(connection) arriving; /* given to the daemon, which has yet to announce them */
    int parked, orphans;          /* requests that wait in these ways: see request.h */
    bool daemon_is_busy;          /* its last run moved a request on, so the next may too */
    lingering refused;
    int64_t now_us; /* as of its last waking */
    int64_t sweep_at_us;
    letter stop;
    bool is_stopping;
} loop;

loop *loop_start(http_server *server, failure *why);

/* Tells the loop to finish what it has. It must be given no connection afterwards. */
void loop_ask_to_stop(loop *self);

/* Waits until it has, and frees it. */
void loop_join(loop *self);

/* The time `delay_ms` from now. */
static inline int64_t loop_deadline(const loop *self, int64_t delay_ms)
{
    return self->now_us + 1000 * delay_ms;
}

#endif
