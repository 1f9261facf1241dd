#include "api/request/negotiate.h"

#include "api/reply/messages.h"
#include "base/span.h"

enum {
    FULL_QUALITY = 1000
};

typedef struct preference {
    span name;
    int quality; /* in thousandths */
} preference;

/* A malformed quality counts as full, as if it had been left out. */
static int read_quality(span text)
{
    if (!span_skip(&text, "0") && (text.length == 0 || text.text[0] != '.'))
        return FULL_QUALITY;

    int quality = 0;
    int weight = FULL_QUALITY / 10;
    for (size_t i = 1; i < text.length && text.text[i] >= '0' && text.text[i] <= '9'; i++) {
        quality += weight * (text.text[i] - '0');
        weight /= 10;
    }
    return quality;
}

static preference take_preference(span *header)
{
    span item = span_split(header, ',');
    preference taken = {span_trim(span_split(&item, ';')), FULL_QUALITY};

    while (item.length > 0) {
        span parameter = span_trim(span_split(&item, ';'));

        if (span_skip(&parameter, "q="))
            taken.quality = read_quality(parameter);
    }
    return taken;
}

/* Orders media types by the quality of their most exact match, and then by how exact that is. */
static int rank_media_type(span header, const char *type, const char *family)
{
    int best_exactness = 0;
    int quality = 0;

    while (header.length > 0) {
        preference next = take_preference(&header);
        int exactness = span_matches(next.name, type)     ? 3
                        : span_matches(next.name, family) ? 2
                                                          : span_matches(next.name, "*/*");

        if (exactness > best_exactness) {
            best_exactness = exactness;
            quality = next.quality;
        }
    }
    return quality == 0 ? 0 : 4 * quality + best_exactness;
}

bool negotiate_prefers_text(const char *accept)
{
    if (!accept || !strcasestr(accept, "text/"))
        return false;
    return rank_media_type(span_of(accept), "text/plain", "text/*") >
           rank_media_type(span_of(accept), "application/json", "application/*");
}

bool negotiate_accepts_gzip(const char *accept_encoding)
{
    span header = span_of(accept_encoding ? accept_encoding : "");
    bool accepts_any = false;

    while (header.length > 0) {
        preference next = take_preference(&header);

        if (span_matches(next.name, "gzip"))
            return next.quality > 0;
        if (span_equals(next.name, "*"))
            accepts_any = next.quality > 0;
    }
    return accepts_any;
}

int negotiate_language(const char *accept_language, int fallback)
{
    span header = span_of(accept_language ? accept_language : "");
    int best = fallback;
    int best_quality = 0;

    while (header.length > 0) {
        preference next = take_preference(&header);
        span primary = span_split(&next.name, '-');

        for (int language = 0; language_tags[language]; language++) {
            if (next.quality > best_quality && span_matches(primary, language_tags[language])) {
                best = language;
                best_quality = next.quality;
            }
        }
    }
    return best;
}
