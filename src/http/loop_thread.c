#include "http/loop_thread.h"

#include "base/clock.h"
#include "base/container.h"
#include "base/spares.h"
#include "base/wakeups.h"
#include "http/connection.h"
#include "http/dispatch.h"
#include "http/hold.h"
#include "http/loop_sleep.h"
#include "http/stream.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    WATCH_DAEMON,
    WATCH_MAILBOX,
    WATCH_STREAMS,
    WATCH_NEWCOMERS,
    WATCH_CLOSING,
    WATCH_COUNT,
};

enum {
    REQUESTS_US = 1000, /* in each turn, after which no more are looked for */
    CHORES_US = 100,    /* in each turn, unless its requests took longer */
};

/* Chores get as much time as requests do, in slices so short that a request hardly waits. */
static void run_chores(loop *self)
{
    if (!self->chores.first)
        return;

    int64_t began_us = clock_monotonic_us();
    int64_t spent_us = began_us - self->now_us;
    int64_t end_us = began_us + (spent_us > CHORES_US ? spent_us : CHORES_US);

    for (chore *due; (due = agenda_take(&self->chores, loop_chores_due_by(self)));) {
        due->run(due);
        if (clock_monotonic_us() >= end_us)
            break;
    }
}

static void run_daemon(loop *self)
{
    self->daemon_runs++;
    (void)MHD_run(self->daemon); /* fails only for a daemon in another mode */
    connections_forget_unannounced(self);
    dispatch_handle_gathered(self);
}

/*
 * Goes on while requests keep coming. The store is woken only afterwards, so under load it gets
 * larger batches, and a lone request hardly waits.
 */
static void serve_requests(loop *self)
{
    do {
        self->daemon_is_busy = false;
        run_daemon(self);
    } while (self->daemon_is_busy && clock_monotonic_us() - self->now_us < REQUESTS_US);
}

static void turn(loop *self)
{
    struct pollfd watched[WATCH_COUNT] = {
        [WATCH_DAEMON] = {.fd = self->daemon_epoll, .events = POLLIN},
        [WATCH_MAILBOX] = {.fd = self->mailbox.bell, .events = POLLIN},
        [WATCH_STREAMS] = {.fd = self->stream_epoll, .events = POLLIN},
        [WATCH_NEWCOMERS] = {.fd = self->newcomer_epoll, .events = POLLIN},
        [WATCH_CLOSING] = {.fd = self->closing.epoll, .events = POLLIN},
    };
    int64_t most_us = loop_sleep_us(self);
    struct timespec most = {.tv_sec = most_us / 1000000, .tv_nsec = most_us % 1000000 * 1000};

    /* After a signal, nothing is ready. */
    (void)ppoll(watched, WATCH_COUNT, most_us < 0 ? NULL : &most, NULL);
    self->now_us = clock_monotonic_us();
    wakeups_hold();
    mailbox_open_all(&self->mailbox, watched[WATCH_MAILBOX].revents != 0);
    serve_requests(self);
    wakeups_release();
    if (watched[WATCH_NEWCOMERS].revents)
        connections_let_in(self, clock_monotonic_us() - self->now_us);
    if (watched[WATCH_STREAMS].revents)
        streams_poll(self);
    if (watched[WATCH_CLOSING].revents)
        linger_read(&self->closing);
    holds_resume(self, loop_chores_due_by(self));
    run_chores(self);
    if (self->now_us >= self->sweep_at_us) {
        connections_sweep(self);
        streams_sweep(self);
        linger_sweep(&self->closing);
        self->sweep_at_us = loop_deadline(self, self->server->limits.sweep_ms);
    }
}

static void *run(void *context)
{
    loop *self = context;

    (void)pthread_setname_np(pthread_self(), "http-loop");
#ifndef __SANITIZE_ADDRESS__ /* which has to see every block freed */
    spares_open();
#endif
    while (!self->is_stopping || loop_has_clients(self) || self->chores.first)
        turn(self);
    spares_close();
    return NULL;
}

static void begin_stopping(letter *stop)
{
    loop *self = CONTAINER_OF(stop, loop, stop);

    run_daemon(self); /* for it to announce the connections that came just before */
    self->is_stopping = true;
    /* A proxy cannot tell whether a move arrived on a connection that closes as it sends it. */
    self->sweep_at_us = loop_deadline(self, self->server->limits.last_call_ms);
    connections_wind_down(self);
    streams_wind_down(self);
}

/* The router and the application decode the target themselves, from a copy. */
static size_t leave_escaped(void *context, struct MHD_Connection *handle, char *text)
{
    (void)context;
    (void)handle;
    return strlen(text);
}

static bool start_daemon(loop *self)
{
    /* Turbo also keeps the daemon from shutting down a socket that has become a stream. */
    unsigned flags =
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO;

    /* clang-format off */
    self->daemon = MHD_start_daemon(flags, 0, NULL, NULL, dispatch_advance, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, connection_notice, self,
        MHD_OPTION_URI_LOG_CALLBACK, dispatch_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, dispatch_end, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX, /* the listener keeps the limit */
        MHD_OPTION_END);
    /* clang-format on */
    if (!self->daemon)
        return false;
    self->daemon_epoll = MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    return true;
}

static void loop_free(loop *self)
{
    if (self->daemon)
        MHD_stop_daemon(self->daemon);
    if (self->stream_epoll >= 0)
        close(self->stream_epoll);
    if (self->newcomer_epoll >= 0)
        close(self->newcomer_epoll);
    linger_free(&self->closing);
    mailbox_free(&self->mailbox);
    free(self);
}

loop *loop_start(http_server *server, failure *why)
{
    loop *self = calloc(1, sizeof *self);

    if (!self) {
        failure_set(why, "out of memory");
        return NULL;
    }
    self->server = server;
    self->stop.open = begin_stopping;
    self->stream_epoll = epoll_create1(EPOLL_CLOEXEC);
    self->newcomer_epoll = epoll_create1(EPOLL_CLOEXEC);
    bool can_linger = linger_init(&self->closing);
    if (mailbox_init(&self->mailbox) && can_linger && self->stream_epoll >= 0 &&
        self->newcomer_epoll >= 0 && start_daemon(self)) {
        errno = pthread_create(&self->thread, NULL, run, self);
        if (errno == 0)
            return self;
    }
    failure_set(why, "cannot start an event loop: %m");
    loop_free(self);
    return NULL;
}

void loop_ask_to_stop(loop *self)
{
    mailbox_post(&self->mailbox, &self->stop);
}

void loop_join(loop *self)
{
    pthread_join(self->thread, NULL);
    loop_free(self);
}
