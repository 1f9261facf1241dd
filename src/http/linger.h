/*
 * Closing a socket whose peer is still sending resets the connection, which can cost the peer the
 * reply that it was just sent. So such a socket is read and ignored for a moment first.
 */
#ifndef HTTP_LINGER_H
#define HTTP_LINGER_H

#include <poll.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LINGER_CAPACITY = 8
};

/* A zeroed one is empty. For one thread. */
typedef struct lingering {
    size_t count;
    struct lingerer {
        int socket;
        int64_t deadline_us;
    } entries[LINGER_CAPACITY]; /* oldest first */
} lingering;

/* Takes the socket over. When all places are taken, the oldest is closed. */
void linger_add(lingering *set, int socket);

/* Writes an entry for each socket, and returns how many. */
size_t linger_watch(const lingering *set, struct pollfd watched[LINGER_CAPACITY]);

/* Reads what has come, and closes the sockets that have ended or had their time. */
void linger_run(lingering *set);

void linger_close_all(lingering *set);

#endif
