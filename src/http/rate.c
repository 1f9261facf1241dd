#include "http/rate.h"

#include <stddef.h>

#define SECOND_NS INT64_C(1000000000)
#define MAX_DEBT_NS (3600 * SECOND_NS) /* for one charge, which keeps the sums from overflowing */

bool rate_init(rate *limit, int64_t burst, int refill_ms)
{
    int64_t refill_ns = refill_ms * (SECOND_NS / 1000);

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

static int64_t cost_ns(const rate *limit, int64_t cost)
{
    return cost < MAX_DEBT_NS / limit->token_ns ? cost * limit->token_ns : MAX_DEBT_NS;
}

/* Takes the tokens unless the bucket lacks more than `most_ns` of refilling. Returns that lack. */
static int64_t take(rate *limit, uint64_t client, int64_t cost, int64_t most_ns, int64_t now_us)
{
    int64_t now_ns = now_us * 1000;
    int64_t *full_at_ns = client_table_lock(limit->full_at_ns, client);
    int64_t lack_ns = *full_at_ns > now_ns ? *full_at_ns - now_ns : 0;

    if (lack_ns <= most_ns)
        *full_at_ns = now_ns + lack_ns + cost_ns(limit, cost);
    client_table_unlock(limit->full_at_ns, client);
    return lack_ns;
}

int64_t rate_take(rate *limit, uint64_t client, int64_t cost, int64_t needed, int64_t now_us)
{
    if (limit->burst == 0 || cost <= 0)
        return 0;

    int64_t most_ns = needed > 0 ? (limit->burst - needed) * limit->token_ns : INT64_MAX;
    int64_t wait_ns = take(limit, client, cost, most_ns, now_us) - most_ns;
    return wait_ns <= 0 ? 0 : (wait_ns + SECOND_NS - 1) / SECOND_NS;
}

int64_t rate_spend(rate *limit, uint64_t client, int64_t cost, int64_t now_us)
{
    if (limit->burst == 0)
        return 0;

    int64_t lack_ns = take(limit, client, cost, INT64_MAX, now_us) + cost_ns(limit, cost);
    int64_t debt_ns = lack_ns - limit->burst * limit->token_ns;
    return debt_ns > 0 ? debt_ns / 1000 : 0;
}
