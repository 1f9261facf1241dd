/*
 * Event streams. Each takes its socket away from libmicrohttpd, where an idle stream would be a
 * suspended connection, and every resumed request would walk past all of those.
 */
#ifndef HTTP_STREAM_H
#define HTTP_STREAM_H

#include "http/loop.h"

/* Serves the streams whose sockets have room again, and ends those whose readers have left. */
void streams_poll(loop *owner);

/* Sends heartbeats, and drops readers that have stalled. */
void streams_sweep(loop *owner);

/* Has each stream send its last news and end. */
void streams_wind_down(loop *owner);

#endif
