#include "http/rate.h"

#include <stddef.h>

#define SECOND_NS INT64_C(1000000000)
#define MAX_DEBT_NS (3600 * SECOND_NS) /* for one charge, which keeps the sums from overflowing */

bool rate_init(rate *limit, int64_t burst, int refill_seconds)
{
    int64_t refill_ns = refill_seconds * SECOND_NS;

    *limit = (rate){0};
    if (burst <= 0)
        return true;
    limit->burst = burst < refill_ns ? burst : refill_ns;
    limit->token_ns = refill_ns / limit->burst;
    limit->full_at_ns = client_table_create();
    return limit->full_at_ns != NULL;
}

void rate_free(rate *limit)
{
    client_table_free(limit->full_at_ns);
}

int64_t rate_take(rate *limit, uint64_t client, int64_t cost, int64_t needed, int64_t now_us)
{
    if (limit->burst == 0 || cost <= 0)
        return 0;

    int64_t now_ns = now_us * 1000;
    int64_t cost_ns = cost < MAX_DEBT_NS / limit->token_ns ? cost * limit->token_ns : MAX_DEBT_NS;
    int64_t *full_at_ns = client_table_lock(limit->full_at_ns, client);
    int64_t owed_ns = *full_at_ns > now_ns ? *full_at_ns - now_ns : 0;
    int64_t wait_ns = needed > 0 ? owed_ns - (limit->burst - needed) * limit->token_ns : 0;

    if (wait_ns <= 0)
        *full_at_ns = now_ns + owed_ns + cost_ns;
    client_table_unlock(limit->full_at_ns, client);
    return wait_ns <= 0 ? 0 : (wait_ns + SECOND_NS - 1) / SECOND_NS;
}
