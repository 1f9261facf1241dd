/* A reproducible generator (ChaCha) whose outputs do not give its key away. */
#ifndef MINESWEEPER_RANDOM_H
#define MINESWEEPER_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ms_key {
    uint8_t bytes[32];
} ms_key;

/* The fields are private. */
typedef struct ms_random {
    uint32_t input[16], output[16];
    unsigned used;
} ms_random;

/* The key that a seed's bytes stand for: the same in every release. */
ms_key ms_key_from_seed(const char *seed, size_t length);

/* Starts one of the key's independent streams. */
void ms_random_init(ms_random *random, const ms_key *key, uint32_t stream);

/* A number from 0 to bound - 1, each as likely as the next. `bound` is at least 1. */
uint32_t ms_random_below(ms_random *random, uint32_t bound);

#ifdef __cplusplus
}
#endif

#endif
