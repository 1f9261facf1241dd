#include "http/cors.h"

#include "base/span.h"
#include "http/headers.h"

#define EXPOSED "Retry-After, Allow, Content-Disposition, ETag, WWW-Authenticate, Removed"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

static bool allows_all(const char *origins)
{
    return strcmp(origins, "*") == 0;
}

/* As span_next_item(). An origin has no path, but is often pasted with a slash. */
static bool next_origin(const char **list, span *origin)
{
    if (!span_next_item(list, origin))
        return false;
    if (origin->text[origin->length - 1] == '/')
        origin->length--;
    return true;
}

static bool is_origin(span written)
{
    size_t scheme = strspn(written.text, NAME_CHARACTERS "+");
    size_t host = scheme + strlen("://");

    if (span_matches(written, "null")) /* what a page opened from a file sends */
        return true;
    return scheme > 0 && host < written.length && strncmp(written.text + scheme, "://", 3) == 0 &&
           host + strspn(written.text + host, NAME_CHARACTERS ":[]") == written.length;
}

bool cors_check(const char *origins, failure *why)
{
    if (allows_all(origins))
        return true;
    for (span origin; next_origin(&origins, &origin);) {
        if (!is_origin(origin))
            return failure_set(why,
                               "the CORS origin \"%.*s\" is not a scheme and host such as "
                               "https://example.com, or * by itself",
                               (int)origin.length, origin.text);
    }
    return true;
}

static bool is_listed(const char *origins, const char *origin)
{
    for (span listed; next_origin(&origins, &listed);) {
        if (span_matches(listed, origin))
            return true;
    }
    return false;
}

void cors_add_headers(const char *origins, const char *origin, buffer *headers)
{
    if (allows_all(origins)) {
        headers_add(headers, "Access-Control-Allow-Origin", "*");
    } else {
        headers_add(headers, "Vary", "Origin");
        if (!origin || !is_listed(origins, origin))
            return;
        headers_add(headers, "Access-Control-Allow-Origin", origin);
    }
    if (origin)
        headers_add(headers, "Access-Control-Expose-Headers", EXPOSED);
}

void cors_add_preflight(const char *methods, const char *requested, buffer *headers)
{
    /* No header carries a right that the browser adds by itself, so any may be sent. */
    bool is_list = requested && *requested && !requested[strspn(requested, NAME_CHARACTERS ", ")];

    headers_add(headers, "Access-Control-Allow-Methods", methods);
    headers_add(headers, "Access-Control-Allow-Headers", is_list ? requested : "Authorization, *");
    headers_add(headers, "Access-Control-Max-Age", "86400");
}
