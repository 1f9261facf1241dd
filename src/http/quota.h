/* Something that clients hold and give back, within a total and a share for each. Any thread. */
#ifndef HTTP_QUOTA_H
#define HTTP_QUOTA_H

#include "http/capacity.h"
#include "http/client_table.h"

#include <stdatomic.h>

typedef struct quota {
    allowance limit;
    _Atomic int64_t used;
    client_table *held;
} quota;

/* What one connection, request or stream holds of a quota. */
typedef struct claim {
    quota *from;
    uint64_t client;
    bool is_exempt; /* from the share, not from the total */
    int64_t amount;
} claim;

bool quota_init(quota *pool, allowance limit);
void quota_free(quota *pool);

/*
 * Adds to the claim, unless the total has no room or the client already holds its share. So one
 * claim may be larger than a share.
 */
bool claim_take(claim *held, int64_t amount);

/* The same for what is already spent: past the total, and until the client holds two shares. */
bool claim_overdraw(claim *held, int64_t amount);

/* Gives everything back. The claim may be used again. */
void claim_release(claim *held);

#endif
