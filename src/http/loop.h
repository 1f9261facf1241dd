/* What the connections, requests and streams of one event loop share. loop_thread.c runs it. */
#ifndef HTTP_LOOP_H
#define HTTP_LOOP_H

#include "base/list.h"
#include "http/agenda.h"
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
    int newcomer_epoll; /* connections that the daemon has yet to be given */
    LIST_OF(connection) connections;
    LIST_OF(http_stream) streams;
    LIST_OF(connection) arriving; /* given to the daemon, which has yet to announce them */
    LIST_OF(http_request) gathered;
    int gathered_count, parked, orphans; /* requests that wait in these ways: see request.h */
    uint64_t daemon_runs;
    bool daemon_is_busy; /* it has just moved a request on, or been given a connection */
    agenda chores;       /* the streams' sending, and the freeing of large replies */
    agenda holds;        /* of suspended requests; these chores have no `run` */
    lingering closing;
    int64_t now_us; /* as of its last waking */
    int64_t sweep_at_us;
    letter stop;
    bool is_stopping;
} loop;

/* The time `delay_ms` from now. */
static inline int64_t loop_deadline(const loop *self, int64_t delay_ms)
{
    return self->now_us + 1000 * delay_ms;
}

static inline bool loop_has_clients(const loop *self)
{
    return self->connections.first || self->arriving.first || self->streams.first ||
           self->orphans > 0 || self->closing.count > 0;
}

/* A loop that is stopping holds nothing back. */
static inline int64_t loop_chores_due_by(const loop *self)
{
    return self->is_stopping ? INT64_MAX : self->now_us;
}

#endif
