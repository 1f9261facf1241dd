#include "base/span.h"

#include "base/utf8.h"

static bool is_space(uint32_t code_point)
{
    if (code_point < 0x80)
        return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
    return code_point == 0x85 || code_point == 0xa0 || code_point == 0x1680 ||
           (code_point >= 0x2000 && code_point <= 0x200b) || code_point == 0x2028 ||
           code_point == 0x2029 || code_point == 0x202f || code_point == 0x205f ||
           code_point == 0x3000 || code_point == 0xfeff;
}

/* The bytes of the space that `text` starts with, or 0. */
static size_t space_length(const char *text, size_t size)
{
    uint32_t code_point;
    size_t length = utf8_decode(text, size, &code_point);

    return length > 0 && is_space(code_point) ? length : 0;
}

span span_trim(span whole)
{
    for (size_t length; (length = space_length(whole.text, whole.length)) > 0;) {
        whole.text += length;
        whole.length -= length;
    }
    /* A space is one to three bytes long. */
    for (size_t length = 1; length <= 3 && length <= whole.length; length++) {
        if (space_length(whole.text + whole.length - length, length) == length) {
            whole.length -= length;
            length = 0;
        }
    }
    return whole;
}

span span_split(span *rest, char separator)
{
    const char *found = memchr(rest->text, separator, rest->length);
    span head = {rest->text, found ? (size_t)(found - rest->text) : rest->length};
    size_t taken = head.length + (found != NULL);

    rest->text += taken;
    rest->length -= taken;
    return head;
}

bool span_skip(span *rest, const char *prefix)
{
    size_t length = strlen(prefix);

    if (length > rest->length || strncasecmp(rest->text, prefix, length) != 0)
        return false;
    rest->text += length;
    rest->length -= length;
    return true;
}

bool span_next_item(const char **list, span *item)
{
    const char *text = *list + strspn(*list, ", \t");
    size_t length = strcspn(text, ",");

    *list = text + length;
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    *item = (span){text, length};
    return length > 0;
}
