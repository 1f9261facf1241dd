/* A reply that a worker writes, because it would take an event loop too long. */
#ifndef API_JOB_H
#define API_JOB_H

#include "api/exchange.h"

/* Writes the reply's body, on a worker. `input` is the job's own. */
typedef ms_error job_writer(const exchange *ex, const buffer *input, buffer *body);

/*
 * Takes over the exchange and the input's memory, and replies or refuses. `content_type` must be a
 * literal. For the exchange's event loop.
 */
void job_start(exchange *ex, job_writer *write, buffer *input, const char *content_type);

#endif
