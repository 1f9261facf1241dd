/*
 * A keep-alive HTTP client of 127.0.0.1. Clients share nothing: give each thread its own.
 * Replies belong to the client, and live until client_forget() or client_close().
 *
 * When $MINESWEEPER_TEST_RECORD names a file, every reply is appended to it as a line of JSON.
 */
#ifndef TESTS_SUPPORT_CLIENT_H
#define TESTS_SUPPORT_CLIENT_H

#include "support/wire.h"

#define API "/api/game"

typedef struct client client;

typedef struct client_request {
    const char *method; /* by default POST if there is a body, and otherwise GET */
    const char *target; /* the path and query, sent as they are */
    const char *const *headers;
    const void *body;
    size_t size; /* by default the body's length as a string */
} client_request;

/* Connects at the first request, and again after the server has closed the connection. */
client *client_open(int port);
void client_close(client *user);

/* Sends later requests to another port. */
void client_move(client *user, int port);

/* Sends this as the bearer token with later requests; NULL for none. */
void client_authorize(client *user, const char *token);

/* Frees the replies so far. A long loop calls it to stay small. */
void client_forget(client *user);

/* NULL if the server cannot be reached or breaks off. Never sends a request twice. */
const reply *client_try(client *user, const client_request *request);

/* The same, but these fail the test if no reply comes. */
const reply *client_send(client *user, const client_request *request);
const reply *client_get(client *user, const char *target_format, ...)
    __attribute__((format(printf, 2, 3)));

const reply *client_delete(client *user, const char *target_format, ...)
    __attribute__((format(printf, 2, 3)));

/* The body is a printf format with ' for ", as in reply.h. No Content-Type is sent. */
const reply *client_post(client *user, const char *target, const char *body_format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sends a request and reads nothing. False if the peer has gone. */
bool client_write(wire *connection, const client_request *request);

/* These open a stream for wire_read_event(), on a connection for the caller to close. */
wire *client_open_stream(int port, const char *target);
wire *client_watch(const client *user, const char *watch_id);

#endif
