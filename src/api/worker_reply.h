/* A reply that a worker writes, because it would take an event loop too long. */
#ifndef API_WORKER_REPLY_H
#define API_WORKER_REPLY_H

#include "api/exchange.h"

/* Writes the reply's body, on a worker. `input` belongs to this reply alone. */
typedef ms_error body_writer(const exchange *ex, const buffer *input, buffer *body);

/*
 * Takes over the exchange and the input's memory, and replies or refuses. `content_type` must be a
 * literal. For the exchange's event loop.
 */
void worker_reply_start(exchange *ex, body_writer *write, buffer *input, const char *content_type);

#endif
