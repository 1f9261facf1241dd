/*
 * Small blocks of memory that a thread keeps for its next requests. An event loop frees dozens of
 * each size in one turn, and glibc keeps only seven at hand. It merges the rest with their
 * neighbours, which are seldom in the CPU's cache.
 */
#ifndef BASE_SPARES_H
#define BASE_SPARES_H

#include <stddef.h>

enum {
    SPARES_STEP = 64,
    SPARES_LARGEST = 1536,
    SPARES_OF_A_SIZE = 128,
};

/* A thread keeps spares only between these two calls. The second frees them. */
void spares_open(void);
void spares_close(void);

/* The size that a block really has, when `size` was asked for. */
static inline size_t spares_round(size_t size)
{
    return size > SPARES_LARGEST ? size : (size + SPARES_STEP - 1) / SPARES_STEP * SPARES_STEP;
}

/* As malloc(), whose block it is. */
void *spares_take(size_t size);

/* As free(), on any thread, for a block of at least spares_round(size) bytes. */
void spares_give(void *block, size_t size);

#endif
