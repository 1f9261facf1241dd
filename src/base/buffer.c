#include "base/buffer.h"

#include "base/spares.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void buffer_free(buffer *out)
{
    spares_give(out->data, out->capacity);
    *out = (buffer){0};
}

static bool fail(buffer *out)
{
    out->failed = true;
    out->capacity = out->size; /* sends every later addition to buffer_grow(), which refuses */
    return false;
}

bool buffer_grow(buffer *out, size_t more)
{
    if (out->failed || more > SIZE_MAX / 4 - out->size)
        return fail(out);

    size_t needed = out->size + more + 1; /* always room for a terminator */
    size_t capacity = spares_round(needed > 2 * out->capacity ? needed : 2 * out->capacity);
    char *data = out->data ? realloc(out->data, capacity) : spares_take(capacity);
    if (!data)
        return fail(out);
    out->data = data;
    out->capacity = capacity;
    return true;
}

void buffer_add_integer(buffer *out, int64_t value)
{
    char digits[20];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;

    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        digits[--first] = '-';
    buffer_add(out, digits + first, sizeof digits - first);
}

void buffer_add_format(buffer *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !buffer_reserve(out, (size_t)length)) {
        fail(out);
        return;
    }
    va_start(arguments, format);
    (void)vsnprintf(out->data + out->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->size += (size_t)length;
}

const char *buffer_text(buffer *out)
{
    if (!buffer_reserve(out, 0))
        return NULL;
    out->data[out->size] = '\0';
    return out->data;
}
