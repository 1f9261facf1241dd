/* The two UUIDs of a game: its secret, and the public id that follows from the secret. */
#ifndef BASE_ID_H
#define BASE_ID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    ID_TEXT_LENGTH = 36
};

typedef struct id {
    uint8_t bytes[16];
} id;

/* Fills `bytes` from the kernel's generator; false if that fails. */
bool random_fill(void *bytes, size_t size);

/* A random (version 4) UUID; false if there is no randomness to be had. */
bool id_generate(id *secret);

/* The name-based (version 5) UUID of a secret, which does not give the secret away. */
id id_public(const id *secret);

/* Reads the canonical form, in either letter case. */
bool id_parse(const char *text, size_t length, id *parsed);

/* Writes the canonical form, with a terminator. */
void id_format(const id *value, char text[ID_TEXT_LENGTH + 1]);

static inline bool id_equal(const id *a, const id *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

/* For hash tables. Stored ids are digests of secrets that we chose, so no client picks a bucket. */
static inline uint64_t id_hash(const id *value)
{
    uint64_t halves[2];

    memcpy(halves, value->bytes, sizeof halves);
    return halves[0] ^ halves[1];
}

#endif
