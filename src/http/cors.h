/* Which pages of other origins may read the replies. `origins` is comma-separated, or "*". */
#ifndef HTTP_CORS_H
#define HTTP_CORS_H

#include "base/buffer.h"
#include "base/failure.h"

bool cors_check(const char *origins, failure *why);

/* For every reply. `origin` is the request's Origin header, or NULL. */
void cors_add_headers(const char *origins, const char *origin, buffer *headers);

/* For a preflight too. `requested` is its Access-Control-Request-Headers, or NULL. */
void cors_add_preflight(const char *methods, const char *requested, buffer *headers);

#endif
