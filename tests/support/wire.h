/* One TCP connection, for tests that write the bytes themselves. It also reads event streams. */
#ifndef TESTS_SUPPORT_WIRE_H
#define TESTS_SUPPORT_WIRE_H

#include "base/buffer.h"
#include "support/reply.h"

typedef struct wire {
    int socket;
    buffer received; /* not yet taken as part of a reply */
    buffer events;   /* a stream's body, not yet taken as events */
    bool is_chunked, is_exhausted;
    reply *replies; /* all that it has read, which live until it is closed */
} wire;

/* Connects to 127.0.0.1, or fails the test. */
wire *wire_open(int port);

/* The same, with a buffer of this size for receiving. */
wire *wire_open_narrow(int port, int buffer_size);

/* Connects to a numeric `host`, from the address `source` unless NULL. NULL if it is refused. */
wire *wire_try_open(const char *host, int port, const char *source);

void wire_close(wire *connection);

/* Whether this port of 127.0.0.1 takes a connection. */
bool wire_is_listened_on(int port);

/* Both return false if the peer has gone. */
bool wire_send(wire *connection, const void *bytes, size_t size);
bool wire_send_text(wire *connection, const char *text);

/* Reads one reply, or an event stream's head. NULL if the connection ends before that is whole. */
const reply *wire_read_reply(wire *connection);

/* The same for a reply to HEAD. */
const reply *wire_read_head(wire *connection);

/*
 * After a stream's head: the next event, with its fields as headers ("event", "id") and its data
 * as the body. Skips blocks without data, such as heartbeats. NULL once the stream has ended.
 */
const reply *wire_read_event(wire *connection);

/* Whether bytes or the connection's end arrive within the time. Takes nothing. */
bool wire_has_news(const wire *connection, int timeout_ms);

/* Reads into `received` until the peer closes; fails the test if it never does. */
void wire_read_to_end(wire *connection);

/* A socket that listens on a free port of 127.0.0.1. The caller closes it. */
int wire_listen(int *port);

/* A port of 127.0.0.1 that was free a moment ago, for servers that cannot pick their own. */
int wire_free_port(void);

#endif
