#include "base/utf8.h"

size_t utf8_decode(const char *text, size_t size, uint32_t *code_point)
{
    static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;

    if (size == 0)
        return 0;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }

    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > size)
        return 0;

    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < least_for_length[length] || value > 0x10ffff || surrogate)
        return 0;
    *code_point = value;
    return length;
}

bool utf8_is_valid(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t code_point;
        bool is_ascii = (unsigned char)text[at] < 0x80;
        size_t length = is_ascii ? 1 : utf8_decode(text + at, size - at, &code_point);

        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

bool utf8_is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

void utf8_add_quoted(buffer *out, const char *text)
{
    size_t size = strlen(text);

    buffer_add_char(out, '"');
    for (size_t at = 0; at < size;) {
        uint32_t code_point;
        size_t length = utf8_decode(text + at, size - at, &code_point);

        if (length == 0) {
            buffer_add_text(out, "\\ufffd");
            length = 1;
        } else if (utf8_is_control(code_point)) {
            buffer_add_format(out, "\\u%04x", code_point);
        } else {
            if (code_point == '"' || code_point == '\\')
                buffer_add_char(out, '\\');
            buffer_add(out, text + at, length);
        }
        at += length;
    }
    buffer_add_char(out, '"');
}
