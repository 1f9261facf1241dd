/*
 * /account/cookie: keeps a page's token where the browser will not clear it, as Safari does a
 * script's storage after a week. The cookie is never taken in place of the token, so no other site
 * can act with it; and since CORS never allows credentials, none can read it back.
 */
#include "api/reply/emit.h"
#include "api/routes/table.h"

#include <stdio.h>

#define COOKIE_NAME "minesweeper_token="

enum {
    LIFE_S = 400 * 24 * 60 * 60 /* the most that browsers allow */
};

static bool header_begins(const exchange *ex, const char *name, const char *prefix)
{
    const char *value = http_header(ex->request, name);
    span text = span_of(value ? value : "");

    return span_skip(&text, prefix);
}

/* With no Path it goes to this folder of routes alone, under whatever prefix a proxy adds. */
static void reply_with_cookie(exchange *ex, const char *value, int life_s)
{
    bool is_secure =
        header_begins(ex, "Origin", "https:") || header_begins(ex, "X-Forwarded-Proto", "https");
    char cookie[160];

    (void)snprintf(cookie, sizeof cookie, COOKIE_NAME "%s; Max-Age=%d; HttpOnly; SameSite=Strict%s",
                   value, life_s, is_secure ? "; Secure" : "");
    http_set_header(ex->request, "Set-Cookie", cookie);
    exchange_reply_nothing(ex);
}

bool handle_set_cookie(exchange *ex, const arguments *given, problem *found)
{
    (void)given, (void)found;
    reply_with_cookie(ex, ex->caller->token.text, LIFE_S);
    return true;
}

bool handle_clear_cookie(exchange *ex, const arguments *given, problem *found)
{
    (void)given, (void)found;
    reply_with_cookie(ex, "", 0);
    return true;
}

static bool find_token(const exchange *ex, token *kept)
{
    const char *header = http_header(ex->request, "Cookie");

    /* A sibling host counts as the same site, and is sent the cookie; it gets nothing here. */
    if (http_header(ex->request, "Sec-Fetch-Site") &&
        !header_begins(ex, "Sec-Fetch-Site", "same-origin"))
        return false;
    for (span rest = span_of(header ? header : ""); rest.length > 0;) {
        span cookie = span_trim(span_split(&rest, ';'));

        if (span_skip(&cookie, COOKIE_NAME) && token_parse(cookie, kept))
            return true;
    }
    return false;
}

bool handle_cookie(exchange *ex, const arguments *given, problem *found)
{
    buffer body = {0};
    token kept;

    (void)given, (void)found;
    emit_open(&body, NULL, '{');
    emit_text(&body, "token", find_token(ex, &kept) ? kept.text : NULL);
    emit_close(&body, '}');
    exchange_reply_json(ex, &body);
    return true;
}
