/*
 * The listening socket and the thread that accepts from it. libmicrohttpd's own accepting leaves
 * clients hanging at a limit, and gives a burst of connections to whichever loop woke first.
 */
#ifndef HTTP_LISTENER_H
#define HTTP_LISTENER_H

#include "http/server.h"

typedef struct listener listener;

/* The server's loops must be running. */
listener *listener_start(http_server *server, const char *host, int port, failure *why);

const char *listener_url(const listener *door);

/* From its return on, clients are refused and no loop is given a connection. Takes NULL. */
void listener_stop(listener *door);

#endif
