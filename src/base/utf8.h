/* Reading UTF-8, and quoting users' text. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/buffer.h"

/* Reads the first code point and returns its length in bytes; 0 if `text` is empty or malformed. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code_point);

bool utf8_is_valid(const char *text, size_t size);

/* Whether a terminal or a log reader may act on it: controls, line breaks, direction overrides. */
bool utf8_is_control(uint32_t code_point);

/* Adds `text` as a JSON string, with controls escaped and what is not UTF-8 replaced. */
void utf8_add_quoted(buffer *out, const char *text);

#endif
