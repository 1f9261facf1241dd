/* Accept, Accept-Encoding and Accept-Language. */
#include "fuzz/fuzz.h"

#include "api/reply/messages.h"
#include "api/request/negotiate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *header = fuzz_text(data, size);
    int language = negotiate_language(header, -1);

    assert(language == -1 || strcasestr(header, language_tags[language]));
    if (negotiate_prefers_text(header))
        assert(strcasestr(header, "text/plain") || strstr(header, "/*"));
    if (negotiate_accepts_gzip(header))
        assert(strcasestr(header, "gzip") || strchr(header, '*'));
    free(header);
    return 0;
}
