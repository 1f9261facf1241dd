/* A reply's headers, kept in one buffer as terminated names and values in turn. */
#ifndef HTTP_HEADERS_H
#define HTTP_HEADERS_H

#include "base/buffer.h"

typedef struct header {
    const char *name;
    const char *value;
} header;

void headers_add(buffer *headers, const char *name, const char *value);
void headers_add_date(buffer *headers);

/* Steps through them, from an `*offset` of 0. False after the last. */
bool headers_next(const buffer *headers, size_t *offset, header *next);

bool headers_have(const buffer *headers, const char *name);

/* Writes the head of a reply that libmicrohttpd does not send, and that ends its connection. */
void headers_write(const buffer *headers, int status, buffer *out);

#endif
