#include "api/reply/assets.h"

#include "api/request/negotiate.h"
#include "base/container.h"

#include <string.h>

typedef struct encoding {
    const unsigned char *bytes;
    size_t size;
    const char *etag; /* with its quotes */
} encoding;

typedef struct asset {
    const encoding *plain;
    const encoding *gzip;
} asset;

typedef struct page {
    const char *language;
    bool web_fonts;
    const char *security_policy;
    asset file;
} page;

/* Defines `openapi` and `pages`. See src/web/embed.sh. */
#include "embedded.h"

static void send_asset(http_request *request, const asset *file, const char *content_type)
{
    bool gzip = negotiate_accepts_gzip(http_header(request, "Accept-Encoding"));
    const encoding *chosen = gzip ? file->gzip : file->plain;
    http_set_header(request, "Cache-Control", "no-cache");
    http_set_header(request, "Vary", "Accept-Encoding");
    http_set_header(request, "ETag", chosen->etag);

    /* A search, because the header is a list, and a proxy may have marked the tag as weak. */
    const char *cached = http_header(request, "If-None-Match");
    if (cached && (strstr(cached, chosen->etag) || strcmp(cached, "*") == 0)) {
        http_reply(request, 304, NULL, NULL);
        return;
    }
    if (gzip)
        http_set_header(request, "Content-Encoding", "gzip");
    http_reply_static(request, 200, content_type, chosen->bytes, chosen->size);
}

/* A language that the page does not have falls back to English. */
static const page *find_page(const char *language, bool web_fonts)
{
    const page *found = pages;
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        if (pages[i].web_fonts != web_fonts)
            continue;
        if (strcmp(pages[i].language, language) == 0)
            return &pages[i];
        if (strcmp(pages[i].language, "en") == 0)
            found = &pages[i];
    }
    return found;
}

void assets_send_page(http_request *request, const char *language, bool web_fonts)
{
    const page *chosen = find_page(language, web_fonts);
    http_set_header(request, "Content-Security-Policy", chosen->security_policy);
    http_set_header(request, "Referrer-Policy", "no-referrer");
    send_asset(request, &chosen->file, "text/html; charset=utf-8");
}

void assets_send_openapi(http_request *request)
{
    send_asset(request, &openapi, "application/yaml");
}
