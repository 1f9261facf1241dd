/* For small tables that keep a number for each client, and can bear two clients in one slot. */
#ifndef BASE_HASH_SLOT_H
#define BASE_HASH_SLOT_H

#include <stddef.h>
#include <stdint.h>

/* One of 2^bits, by Fibonacci hashing. */
static inline size_t hash_slot(uint64_t key, int bits)
{
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

#endif
