#include "http/headers.h"

#include <microhttpd.h>
#include <strings.h>
#include <time.h>

enum {
    USUAL_SIZE = 256
};

void headers_add(buffer *headers, const char *name, const char *value)
{
    size_t name_size = strlen(name) + 1;
    size_t value_size = strlen(value) + 1;

    /* Both or neither, and most replies in one allocation. */
    if (buffer_reserve(headers, name_size + value_size + (headers->size > 0 ? 0 : USUAL_SIZE))) {
        buffer_add(headers, name, name_size);
        buffer_add(headers, value, value_size);
    }
}

bool headers_next(const buffer *headers, size_t *offset, header *next)
{
    if (*offset >= headers->size)
        return false;
    next->name = headers->data + *offset;
    next->value = next->name + strlen(next->name) + 1;
    *offset = (size_t)(next->value - headers->data) + strlen(next->value) + 1;
    return true;
}

bool headers_have(const buffer *headers, const char *name)
{
    header each;

    for (size_t offset = 0; headers_next(headers, &offset, &each);) {
        if (strcasecmp(each.name, name) == 0)
            return true;
    }
    return false;
}

/* The names of days and months are English, since the server never leaves the C locale. */
void headers_add_date(buffer *headers)
{
    char text[sizeof "Thu, 01 Jan 1970 00:00:00 GMT"];
    time_t now = time(NULL);
    struct tm parts;

    if (gmtime_r(&now, &parts) && strftime(text, sizeof text, "%a, %d %b %Y %T GMT", &parts) > 0)
        headers_add(headers, "Date", text);
}

void headers_write(const buffer *headers, int status, buffer *out)
{
    header each;

    buffer_add_format(out, "HTTP/1.1 %d %s\r\n", status,
                      MHD_get_reason_phrase_for((unsigned)status));
    for (size_t offset = 0; headers_next(headers, &offset, &each);) {
        if (!strpbrk(each.value, "\r\n")) /* libmicrohttpd refuses these too */
            buffer_add_format(out, "%s: %s\r\n", each.name, each.value);
    }
    buffer_add_text(out, "Connection: close\r\n\r\n");
}
