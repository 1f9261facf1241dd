/*
 * A client's connection and its deadlines. libmicrohttpd's own time-out counts only silence, which
 * a client that trickles never gives.
 */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include "http/loop.h"

typedef enum phase {
    PHASE_NEW, /* nothing asked yet */
    PHASE_RECEIVING,
    PHASE_HANDLING, /* the application has the request, for as long as it takes */
    PHASE_SENDING,
    PHASE_IDLE,
} phase;

typedef struct connection {
    loop *loop;
    struct MHD_Connection *handle;
    int socket;
    socket_address remote;
    address peer;
    bool is_local;          /* the peer is on loopback, and favoured for it */
    bool is_proxy;          /* the peer is a trusted proxy */
    bool was_refused_early; /* while it may still be sending */
    bool was_answered;      /* its last request ended with the whole reply handed to the kernel */
    claim place;            /* among the server's connections */
    phase phase;
    int idle_sweeps; /* since its last reply */
    int64_t deadline_us;
    uint64_t bytes_taken; /* by the client, as of the last deadline that it reached */
    letter arrival;
    LIST_LINK(connection) siblings;
} connection;

/* Gives an accepted socket to a loop. False, leaving it to the caller, if there is no room. */
bool connection_admit(http_server *server, int socket, const socket_address *remote);

/* libmicrohttpd's MHD_NotifyConnectionCallback, with the loop as its context. */
void connection_notice(void *context, struct MHD_Connection *handle, void **slot,
                       enum MHD_ConnectionNotificationCode event);

connection *connection_of(struct MHD_Connection *handle);

/* Each starts a phase, with its deadline. */
void connection_start_receiving(connection *link);
void connection_start_handling(connection *link);
void connection_start_sending(connection *link);
void connection_start_idling(connection *link);

/* Whether its input has ended: the client has closed its side, or the server is stopping. */
bool connection_has_hung_up(const connection *link);

/* Keeps the kernel from holding on to what a dropped reader never took. */
void socket_discard_on_close(int socket);

/*
 * Gives the daemon a few of the new connections that have sent something. It would serve them all
 * in one run, and each first request touches fresh memory, so a crowd would stall the others.
 * `busy_us` is how long this turn has taken.
 */
void connections_let_in(loop *owner, int64_t busy_us);

/* Follows each run of the daemon: it has closed the new connections that it has not announced. */
void connections_forget_unannounced(loop *owner);

/* Drops the loop's connections that are past their deadline. At shutdown, it ends idle ones. */
void connections_sweep(loop *owner);

/* Gives the loop's connections a last deadline. */
void connections_wind_down(loop *owner);

#endif
