#include "api/assets.h"

#include <string.h>
#include <strings.h>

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

/* Whether one item of Accept-Encoding, `size` bytes long, has a weight of zero. */
static bool is_refused(const char *item, size_t size)
{
    const char *weight = memchr(item, '=', size);
    return weight && weight + 1 + strspn(weight + 1, "0. \t") == item + size;
}

static bool accepts_gzip(const char *header)
{
    bool accepts_any = false;
    for (const char *item = header ? header : ""; *item;) {
        item += strspn(item, ", \t");
        size_t size = strcspn(item, ",");
        size_t name_size = strcspn(item, ",; \t");
        if (name_size == strlen("gzip") && strncasecmp(item, "gzip", name_size) == 0)
            return !is_refused(item, size);
        if (name_size == 1 && *item == '*')
            accepts_any = !is_refused(item, size);
        item += size;
    }
    return accepts_any;
}

static void send_asset(http_request *request, const asset *file, const char *content_type)
{
    bool gzip = accepts_gzip(http_header(request, "Accept-Encoding"));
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
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) {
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
