#include "http/quota.h"

bool quota_init(quota *pool, allowance limit)
{
    *pool = (quota){.limit = limit, .held = client_table_create()};
    return pool->held != NULL;
}

void quota_free(quota *pool)
{
    client_table_free(pool->held);
}

/* Changes what the client holds, unless that has reached `share`. */
static bool add_to_share(const claim *held, int64_t amount, int64_t share)
{
    if (held->is_exempt)
        return true;

    int64_t *sum = client_table_lock(held->from->held, held->client);
    bool fits = *sum < share;
    if (fits)
        *sum = *sum + amount > 0 ? *sum + amount : 0; /* the table may have forgotten some */
    client_table_unlock(held->from->held, held->client);
    return fits;
}

static bool add_within(claim *held, int64_t amount, allowance limit)
{
    _Atomic int64_t *used = &held->from->used;

    if (atomic_fetch_add_explicit(used, amount, memory_order_relaxed) + amount > limit.total ||
        !add_to_share(held, amount, limit.share)) {
        atomic_fetch_sub_explicit(used, amount, memory_order_relaxed);
        return false;
    }
    held->amount += amount;
    return true;
}

bool claim_take(claim *held, int64_t amount)
{
    return add_within(held, amount, held->from->limit);
}

bool claim_overdraw(claim *held, int64_t amount)
{
    return add_within(held, amount,
                      (allowance){.total = INT64_MAX, .share = 2 * held->from->limit.share});
}

void claim_release(claim *held)
{
    if (held->amount > 0)
        (void)add_within(held, -held->amount, (allowance){.total = INT64_MAX, .share = INT64_MAX});
}
