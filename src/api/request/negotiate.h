/* What a client's Accept headers prefer. Each takes NULL for a header that was not sent. */
#ifndef API_REQUEST_NEGOTIATE_H
#define API_REQUEST_NEGOTIATE_H

#include <stdbool.h>

/* Whether text/plain ranks above JSON: by its quality, or else by being named more exactly. */
bool negotiate_prefers_text(const char *accept);

bool negotiate_accepts_gzip(const char *accept_encoding);

/* The best liked of our languages, or `fallback`. */
int negotiate_language(const char *accept_language, int fallback);

#endif
