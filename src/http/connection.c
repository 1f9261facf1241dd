#include "http/connection.h"

#include "base/container.h"

#include <linux/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>

#define NEVER INT64_MAX

enum {
    LEAST_PROGRESS = 64 * 1024,
    /* An idle connection is asked once if it has ended, late enough to spare those in play. */
    IDLE_SWEEPS = 4,
    /* How many are let in at each turn. A busy loop has fewer turns, so it takes more at each. */
    FEWEST_NEWCOMERS = 4,
    BUSY_US_PER_NEWCOMER = 250,
    MOST_NEWCOMERS = 256,
};

static void start_phase(connection *link, phase next, int64_t allowed_ms)
{
    int shutdown_ms = link->loop->server->limits.shutdown_ms;

    if (link->loop->is_stopping && allowed_ms > shutdown_ms)
        allowed_ms = shutdown_ms;
    link->phase = next;
    link->deadline_us = loop_deadline(link->loop, allowed_ms);
}

/* What the client has sent so far is still read and answered; then the daemon sees the end. */
static void stop_reading(const connection *link)
{
    (void)shutdown(link->socket, SHUT_RD); /* fails only if the connection has ended already */
}

void connection_start_receiving(connection *link)
{
    if (link->phase == PHASE_NEW)
        link->phase = PHASE_RECEIVING; /* its time has run since it connected */
    else
        start_phase(link, PHASE_RECEIVING, link->loop->server->limits.request_ms);
}

void connection_start_handling(connection *link)
{
    link->phase = PHASE_HANDLING;
    link->deadline_us = NEVER;
}

void connection_start_sending(connection *link)
{
    start_phase(link, PHASE_SENDING, link->loop->server->limits.stall_ms);
}

void connection_start_idling(connection *link)
{
    link->idle_sweeps = 0;
    start_phase(link, PHASE_IDLE, link->loop->server->limits.idle_ms);
}

static void connection_free(connection *link)
{
    link->loop->load--;
    claim_release(&link->place);
    free(link);
}

static void enter(connection *link)
{
    loop *owner = link->loop;
    bool is_v4 = link->remote.any.sa_family == AF_INET;

    LIST_REMOVE(&owner->connections, link, siblings);
    /*
     * Version 0.9.75 announces the connection within this call, and 1.0 in its next run. At either
     * point it may fail, and close the socket without a word.
     */
    LIST_APPEND(&owner->arriving, link, siblings);
    (void)MHD_add_connection(owner->daemon, link->socket, &link->remote.any,
                             is_v4 ? sizeof link->remote.v4 : sizeof link->remote.v6);
    owner->daemon_is_busy = true;
}

static void arrive(letter *arrival)
{
    connection *link = CONTAINER_OF(arrival, connection, arrival);
    loop *owner = link->loop;
    struct epoll_event watch = {.events = EPOLLIN, .data.ptr = link};

    LIST_PREPEND(&owner->connections, link, siblings);
    start_phase(link, PHASE_NEW, owner->server->limits.request_ms);
    if (epoll_ctl(owner->newcomer_epoll, EPOLL_CTL_ADD, link->socket, &watch) != 0)
        enter(link);
}

void connections_let_in(loop *owner, int64_t busy_us)
{
    struct epoll_event ready[MOST_NEWCOMERS];
    int64_t share = FEWEST_NEWCOMERS + busy_us / BUSY_US_PER_NEWCOMER;
    int count = epoll_wait(owner->newcomer_epoll, ready,
                           share < MOST_NEWCOMERS ? (int)share : MOST_NEWCOMERS, 0);

    for (int i = 0; i < count; i++) {
        connection *link = ready[i].data.ptr;

        (void)epoll_ctl(owner->newcomer_epoll, EPOLL_CTL_DEL, link->socket, NULL);
        enter(link);
    }
}

static loop *least_busy_loop(const http_server *server)
{
    loop *best = server->loops[0];

    for (size_t i = 1; i < server->loop_count; i++) {
        if (server->loops[i]->load < best->load)
            best = server->loops[i];
    }
    return best;
}

bool connection_admit(http_server *server, int socket, const socket_address *remote)
{
    connection *link = malloc(sizeof *link);
    address peer = address_of_socket(remote);

    if (!link)
        return false;
    *link = (connection){
        .loop = least_busy_loop(server),
        .socket = socket,
        .remote = *remote,
        .peer = peer,
        .is_local = server->limits.favor_loopback && address_is_loopback(&peer),
        .is_proxy = proxies_include(&server->trusted, &peer),
        .place = {.from = &server->connections, .client = address_owner(&peer)},
        .arrival = {.open = arrive},
    };
    /* A proxy connects for many clients, whose shares of memory and streams hold each in check. */
    link->place.is_exempt = link->is_local || link->is_proxy;
    if (!claim_take(&link->place, 1)) {
        free(link);
        return false;
    }
    link->loop->load++;
    mailbox_post(&link->loop->mailbox, &link->arrival);
    return true;
}

static connection *welcome(loop *owner, struct MHD_Connection *handle)
{
    int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;

    LIST_FOR_EACH (connection, link, &owner->arriving, siblings) {
        if (link->socket != socket)
            continue;
        LIST_REMOVE(&owner->arriving, link, siblings);
        LIST_PREPEND(&owner->connections, link, siblings);
        link->handle = handle;
        return link;
    }
    return NULL;
}

static void see_off(connection *link)
{
    if (link->was_refused_early || (link->was_answered && socket_has_backlog(link->socket)))
        linger_add_copy(&link->loop->closing, link->socket, &link->place);
    LIST_REMOVE(&link->loop->connections, link, siblings);
    connection_free(link);
}

void connection_notice(void *context, struct MHD_Connection *handle, void **slot,
                       enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *slot = welcome(context, handle);
    else if (*slot)
        see_off(*slot);
}

void connections_forget_unannounced(loop *owner)
{
    for (connection *link; (link = owner->arriving.first);) {
        LIST_REMOVE(&owner->arriving, link, siblings);
        connection_free(link);
    }
}

connection *connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* Whether the client has taken a fair amount since this was last asked. A trickle is not enough. */
static bool keeps_reading(connection *link)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    uint64_t before = link->bytes_taken;

    (void)getsockopt(link->socket, IPPROTO_TCP, TCP_INFO, &info, &size); /* or it took nothing */
    link->bytes_taken = info.tcpi_bytes_acked;
    return link->bytes_taken >= before + LEAST_PROGRESS;
}

static void drop(connection *link)
{
    counters *counts = &link->loop->server->counters;

    if (link->phase == PHASE_RECEIVING)
        counters_note_setback(counts, SETBACK_SLOW_REQUEST);
    if (link->phase == PHASE_SENDING) {
        counters_note_setback(counts, SETBACK_SLOW_READER);
        socket_discard_on_close(link->socket);
    }
    /* The daemon sees a hang-up, and closes the connection in its own way. */
    (void)shutdown(link->socket, SHUT_RDWR);
    link->deadline_us = NEVER;
}

void socket_discard_on_close(int socket)
{
    const struct linger at_once = {.l_onoff = 1, .l_linger = 0};

    (void)setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

bool connection_has_hung_up(const connection *link)
{
    return poll(&(struct pollfd){.fd = link->socket, .events = POLLRDHUP}, 1, 0) > 0;
}

/* The daemon misses the end of a connection if that comes along with some bytes. */
static bool has_ended_unnoticed(connection *link)
{
    bool is_due = link->phase == PHASE_IDLE ? ++link->idle_sweeps == IDLE_SWEEPS
                                            : link->phase == PHASE_RECEIVING;

    return is_due && connection_has_hung_up(link);
}

static bool is_at_rest(const connection *link)
{
    return (link->phase == PHASE_NEW || link->phase == PHASE_IDLE) &&
           !socket_has_backlog(link->socket);
}

void connections_sweep(loop *owner)
{
    LIST_FOR_EACH (connection, link, &owner->connections, siblings) {
        if (has_ended_unnoticed(link) || (owner->is_stopping && is_at_rest(link)))
            stop_reading(link);
        if (owner->now_us < link->deadline_us)
            continue;
        if (link->phase == PHASE_SENDING && !owner->is_stopping && keeps_reading(link))
            connection_start_sending(link);
        else
            drop(link);
    }
}

void connections_wind_down(loop *owner)
{
    int64_t last_us = loop_deadline(owner, owner->server->limits.shutdown_ms);

    LIST_FOR_EACH (connection, link, &owner->connections, siblings) {
        if (link->phase != PHASE_HANDLING && link->deadline_us > last_us)
            link->deadline_us = last_us;
    }
}
