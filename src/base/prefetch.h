/* Asks the CPU for memory that is about to be used, so that the waits for its lines overlap. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#include <stddef.h>

enum {
    CACHE_LINE_SIZE = 64
};

/* Only a hint, so any address will do. */
static inline void prefetch(const void *start, size_t size)
{
    if (!start)
        return;
    for (size_t at = 0; at < size; at += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1); /* `start` may be late in its line */
    __asm__ volatile(""); /* or GCC finds that the function has no effect, and drops its calls */
}

#endif
