/* Big-endian integers, as the journal and PostgreSQL's binary protocol both hold them. */
#ifndef BASE_BIG_ENDIAN_H
#define BASE_BIG_ENDIAN_H

#include "base/buffer.h"

#include <endian.h>

static inline void big_endian_add(buffer *out, uint64_t value, size_t width)
{
    uint64_t ordered = htobe64(value);

    buffer_add(out, (const char *)&ordered + sizeof ordered - width, width);
}

static inline uint64_t big_endian_read(const void *bytes, size_t width)
{
    uint64_t ordered = 0;

    memcpy((char *)&ordered + sizeof ordered - width, bytes, width);
    return be64toh(ordered);
}

#endif
