/*
 * ChaCha with eight rounds, in its original form: a 64-bit block counter, and the stream as the
 * nonce. Seeded boards follow from every detail here, so none of it may change.
 */
#include <minesweeper/random.h>

#include <string.h>

enum {
    ROUNDS = 8,
    BLOCK_WORDS = 16,
    /* Where the parts of ChaCha's input lie. */
    KEY_WORD = 4,
    COUNTER_WORD = 12,
    STREAM_WORD = 14,
    PURPOSE_WORD = 15,
    /* Keeps the hashing of seeds apart from every stream. */
    PURPOSE_SEED = 1,
};

static inline uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static inline void quarter_round(uint32_t *x, int a, int b, int c, int d)
{
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

static void next_block(ms_random *random)
{
    uint32_t x[BLOCK_WORDS];

    memcpy(x, random->input, sizeof x);
    for (int round = 0; round < ROUNDS; round += 2) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14);
        quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15);
        quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13);
        quarter_round(x, 3, 4, 9, 14);
    }
    for (int i = 0; i < BLOCK_WORDS; i++)
        random->output[i] = x[i] + random->input[i];
    if (++random->input[COUNTER_WORD] == 0)
        random->input[COUNTER_WORD + 1]++;
    random->used = 0;
}

static inline uint32_t next_word(ms_random *random)
{
    if (random->used == BLOCK_WORDS)
        next_block(random);
    return random->output[random->used++];
}

void ms_random_init(ms_random *random, const ms_key *key, uint32_t stream)
{
    *random = (ms_random){
        .input = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, [STREAM_WORD] = stream},
        .used = BLOCK_WORDS,
    };
    for (size_t i = 0; i < sizeof key->bytes; i++)
        random->input[KEY_WORD + i / 4] |= (uint32_t)key->bytes[i] << (i % 4 * 8);
}

/* Lemire's method: scale by multiplying, and draw again in the rare case that would be biased. */
uint32_t ms_random_below(ms_random *random, uint32_t bound)
{
    uint64_t scaled = (uint64_t)next_word(random) * bound;

    if ((uint32_t)scaled < bound) {
        uint32_t biased = (0 - bound) % bound;

        while ((uint32_t)scaled < biased)
            scaled = (uint64_t)next_word(random) * bound;
    }
    return (uint32_t)(scaled >> 32);
}

/* Replaces the key by a one-way function of it and of the count of bytes absorbed. */
static void stir(ms_key *key, size_t absorbed)
{
    ms_random random;

    ms_random_init(&random, key, (uint32_t)absorbed);
    random.input[PURPOSE_WORD] = PURPOSE_SEED;
    next_block(&random);
    for (size_t i = 0; i < sizeof key->bytes; i++)
        key->bytes[i] = (uint8_t)(random.output[i / 4] >> (i % 4 * 8));
}

ms_key ms_key_from_seed(const char *seed, size_t length)
{
    ms_key key = {{0}};

    for (size_t i = 0; i < length; i++) {
        if (i > 0 && i % sizeof key.bytes == 0)
            stir(&key, i);
        key.bytes[i % sizeof key.bytes] ^= (uint8_t)seed[i];
    }
    stir(&key, length);
    return key;
}
