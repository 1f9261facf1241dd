/*
 * The thread of an event loop, with a libmicrohttpd daemon of its own in external epoll mode. The
 * library's own threads stall when exactly 128 or 256 sockets are ready.
 */
#ifndef HTTP_LOOP_THREAD_H
#define HTTP_LOOP_THREAD_H

#include "http/loop.h"

loop *loop_start(http_server *server, failure *why);

/* Tells the loop to finish what it has. It must be given no connection afterwards. */
void loop_ask_to_stop(loop *self);

/* Waits until it has, and frees it. */
void loop_join(loop *self);

#endif
