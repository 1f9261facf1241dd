/*
 * A growing run of bytes; a zeroed one is empty. When memory runs out it sets `failed` and ignores
 * further additions, so a writer checks once, at the end.
 */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct buffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} buffer;

/* Releases the memory, and leaves the buffer empty and usable. */
void buffer_free(buffer *out);

/* The slow half of buffer_reserve(). */
bool buffer_grow(buffer *out, size_t more);

/* Makes room for `more` bytes past `size`. */
static inline bool buffer_reserve(buffer *out, size_t more)
{
    return more < out->capacity - out->size || buffer_grow(out, more);
}

static inline void buffer_add(buffer *out, const void *bytes, size_t size)
{
    if (size > 0 && buffer_reserve(out, size)) {
        memcpy(out->data + out->size, bytes, size);
        out->size += size;
    }
}

static inline void buffer_add_char(buffer *out, char character)
{
    buffer_add(out, &character, 1);
}

static inline void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

void buffer_add_integer(buffer *out, int64_t value);
void buffer_add_format(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The contents as a C string, valid until the next change; NULL if the buffer has failed. */
const char *buffer_text(buffer *out);

#endif
