/*
 * An exchange's business with the tables. A route puts a `query` first in a struct of its own,
 * which then lives as long as the exchange, through as many reads, writes and calls as it needs.
 */
#ifndef API_QUERY_H
#define API_QUERY_H

#include "api/exchange.h"

typedef struct query query;

/* Runs in a transaction, on a store thread. One that writes may be run again: see store_task. */
typedef void query_work(query *asked, sql *db);

/* Follows on the event loop, unless the work failed or set `found`, which refuses the exchange. */
typedef void query_step(query *asked);

struct query {
    exchange *ex;
    problem found; /* what the work has changed by the time that it sets this is committed */
    buffer body;
    const char *content_type; /* of the body; JSON if NULL */
    query_step *release;      /* optional: frees what else the route's struct holds */

    store_task task;
    query_work *work;
    query_step *then;
};

/* Gives the exchange a zeroed struct of `size` bytes. NULL, with `found` set, without memory. */
void *query_new(exchange *ex, size_t size, problem *found);
void query_free(query *asked);

void query_read(query *asked, query_work *work, query_step *then);
void query_write(query *asked, query_work *work, query_step *then);

/* The usual last step: replies with the body, or 204 if it is empty. */
query_step query_reply;

#endif
