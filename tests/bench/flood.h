/* A heavy client: a thread that sends as fast as the server lets it, and ignores refusals. */
#ifndef TESTS_BENCH_FLOOD_H
#define TESTS_BENCH_FLOOD_H

#include "support/client.h"

typedef enum flood_manner {
    FLOOD_IN_TURN,   /* the next request follows each reply, until one opens a stream */
    FLOOD_PIPELINED, /* without waiting for the replies */
    FLOOD_UNREAD,    /* without reading them */
    FLOOD_CHUNKED,   /* pipelined, with a chunk for each byte of the body */
    FLOOD_PADDED,    /* the same, with many zeros before each chunk's size */
} flood_manner;

typedef struct flood flood;

/* Ready for flood_add(). It fails the run unless it is stopped within `longest_seconds`. */
flood *flood_create(int port, double longest_seconds);

/* Has so many connections repeat a request: a POST of `body` or, if that is NULL, a GET. */
void flood_add(flood *heavy, int connections, flood_manner manner, const char *target,
               const char *body);

/* The thread yields to any other on its core, so that it delays no measurement there. */
void flood_start(flood *heavy);

/* Keeps its connections. More may be added before it is started again. */
void flood_pause(flood *heavy);

int64_t flood_bytes_received(const flood *heavy);

/* Closes its connections, and frees it. */
void flood_stop(flood *heavy);

#endif
