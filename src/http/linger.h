/*
 * Closing a socket whose peer is still sending resets the connection, which can cost the peer the
 * reply that it was just sent. So such a socket is read and ignored for a moment first.
 */
#ifndef HTTP_LINGER_H
#define HTTP_LINGER_H

#include "base/list.h"
#include "http/quota.h"

enum {
    LINGER_WITHOUT_PLACE = 8
};

/* For one thread. */
typedef struct lingering {
    int epoll; /* readable when linger_read() has work */
    int count;
    LIST_OF(lingerer) sockets; /* oldest first */
} lingering;

/* False, with errno set, on failure. Either way linger_free() is due. */
bool linger_init(lingering *set);
void linger_free(lingering *set);

/*
 * Takes over the socket, and its place among the server's connections. Only a few may linger
 * without one: with a NULL `place`, the oldest may be closed to make way.
 */
void linger_add(lingering *set, int socket, claim *place);

/* The same for a socket that the caller is about to close. */
void linger_add_copy(lingering *set, int socket, claim *place);

/* Reads what has come for a few of the sockets, and closes those that have ended. */
void linger_read(lingering *set);

/* Closes the sockets that have had their time. */
void linger_sweep(lingering *set);

/* Whether the kernel holds input that is unread. A backlog is that, or output that is unsent. */
bool socket_has_unread(int socket);
bool socket_has_backlog(int socket);

#endif
