/*
 * A bucket of tokens for each client, refilled at a steady rate. All that is kept of a bucket is
 * the time at which it will be full again. Any thread.
 */
#ifndef HTTP_RATE_H
#define HTTP_RATE_H

#include "http/client_table.h"

#include <stdbool.h>

typedef struct rate {
    int64_t burst; /* tokens in a full bucket; 0 if there is no limit */
    int64_t token_ns;
    client_table *full_at_ns;
} rate;

/* An empty bucket fills in `refill_ms`. */
bool rate_init(rate *limit, int64_t burst, int refill_ms);
void rate_free(rate *limit);

/*
 * Takes `cost` tokens, into debt if need be, provided that the bucket holds `needed`. Returns 0
 * then, and otherwise the whole seconds until it will. With `needed` 0 it always takes them.
 */
int64_t rate_take(rate *limit, uint64_t client, int64_t cost, int64_t needed, int64_t now_us);

/* Takes `cost` tokens, which may be none. Returns the microseconds until any debt is paid. */
int64_t rate_spend(rate *limit, uint64_t client, int64_t cost, int64_t now_us);

#endif
