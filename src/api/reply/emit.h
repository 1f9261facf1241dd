/*
 * Writes JSON straight into a buffer. Building the state as a jansson tree would cost more than all
 * the rest of a request. `key` is NULL in an array or at the top, and needs no escaping.
 */
#ifndef API_REPLY_EMIT_H
#define API_REPLY_EMIT_H

#include "base/buffer.h"

/* Inline, so that the length of a literal key is known when compiling. */
static inline void emit_key(buffer *out, const char *key)
{
    size_t length = key ? strlen(key) : 0;

    if (!buffer_reserve(out, length + sizeof ",\"\":"))
        return;

    char *at = out->data + out->size;
    if (out->size > 0 && at[-1] != '{' && at[-1] != '[' && at[-1] != ' ')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(at, key, length);
        *at++ = '"';
        *at++ = ':';
    }
    out->size = (size_t)(at - out->data);
}

/* `bracket` is '{' or '['. */
static inline void emit_open(buffer *out, const char *key, char bracket)
{
    emit_key(out, key);
    buffer_add_char(out, bracket);
}

static inline void emit_close(buffer *out, char bracket)
{
    buffer_add_char(out, bracket);
}

static inline void emit_null(buffer *out, const char *key)
{
    emit_key(out, key);
    buffer_add_text(out, "null");
}

static inline void emit_bool(buffer *out, const char *key, bool value)
{
    emit_key(out, key);
    if (value)
        buffer_add_text(out, "true");
    else
        buffer_add_text(out, "false");
}

static inline void emit_integer(buffer *out, const char *key, int64_t value)
{
    emit_key(out, key);
    buffer_add_integer(out, value);
}

/* For our own ASCII, which needs no escaping: names, ids and rows of the board. */
static inline void emit_plain(buffer *out, const char *key, const char *text, size_t length)
{
    emit_key(out, key);
    if (!buffer_reserve(out, length + 2))
        return;

    char *at = out->data + out->size;
    at[0] = at[length + 1] = '"';
    memcpy(at + 1, text, length);
    out->size += length + 2;
}

static inline void emit_name(buffer *out, const char *key, const char *name)
{
    emit_plain(out, key, name, strlen(name));
}

/* For any text: escapes it, and replaces what is not UTF-8. NULL is null. */
void emit_text(buffer *out, const char *key, const char *text);

/* A finite number, in digits that read back as the same double. */
void emit_real(buffer *out, const char *key, double value);

#endif
