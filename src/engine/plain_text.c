#include "engine/plain_text.h"

#include "engine/board_file.h"

#include <stdlib.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    ZERO_WIDTH_SPACE = 0x200B,
    KEYCAP = 0x20E3,
    IDEOGRAPHIC_SPACE = 0x3000,
    EMOJI_STYLE = 0xFE0F,
    BYTE_ORDER_MARK = 0xFEFF,
    BOMB = 0x1F4A3,
};

typedef struct decoder {
    const uint8_t *at, *end;
    int unit_bytes;
    bool big_endian;
} decoder;

/* UTF-16 shows by its byte-order mark, or else by its first character: ASCII, or the bomb. */
static decoder open_text(const uint8_t *bytes, size_t size)
{
    int first_two = size >= 2 ? bytes[0] << 8 | bytes[1] : -1;
    bool big_endian = first_two == 0xFEFF || first_two == 0xD83D || (size >= 2 && bytes[0] == 0);
    bool little_endian = first_two == 0xFFFE || first_two == 0x3DD8 || (size >= 2 && bytes[1] == 0);

    return (decoder){bytes, bytes + size, big_endian || little_endian ? 2 : 1, big_endian};
}

static bool has_more(const decoder *in)
{
    return in->end - in->at >= in->unit_bytes;
}

/* 0 at the end. */
static unsigned peek_unit(const decoder *in)
{
    if (!has_more(in))
        return 0;
    if (in->unit_bytes == 1)
        return in->at[0];
    return in->big_endian ? in->at[0] << 8 | in->at[1] : in->at[1] << 8 | in->at[0];
}

static unsigned take_unit(decoder *in)
{
    unsigned unit = peek_unit(in);

    in->at += in->unit_bytes;
    return unit;
}

static unsigned take_utf16(decoder *in)
{
    unsigned first = take_unit(in);

    if ((first & 0xFC00) != 0xD800 || (peek_unit(in) & 0xFC00) != 0xDC00)
        return first;
    return 0x10000 + ((first & 0x3FF) << 10 | (take_unit(in) & 0x3FF));
}

/* A name in a header may be in any encoding, so a broken sequence is only a stray character. */
static unsigned take_utf8(decoder *in)
{
    unsigned first = take_unit(in);

    if (first < 0xC0)
        return first;

    int more = 1 + (first >= 0xE0) + (first >= 0xF0);
    unsigned code = first & 0x3FU >> more;
    for (; more > 0 && (peek_unit(in) & 0xC0) == 0x80; more--)
        code = code << 6 | (take_unit(in) & 0x3F);
    return more == 0 && code >= 0x80 ? code : MSI_STRAY;
}

size_t msi_text_size(const uint8_t *bytes, size_t size)
{
    for (decoder in = open_text(bytes, size); has_more(&in);) {
        unsigned unit = take_unit(&in);

        if (unit < ' ' && unit != '\t' && unit != '\n' && unit != '\r')
            return (size_t)(in.at - in.unit_bytes - bytes);
    }
    return size;
}

/* '\0' for a character that takes no room. */
static char take_plain(decoder *in)
{
    unsigned code = in->unit_bytes == 1 ? take_utf8(in) : take_utf16(in);

    switch (code) {
    case '\r':
        return peek_unit(in) == '\n' ? '\0' : '\n';
    case NO_BREAK_SPACE:
    case IDEOGRAPHIC_SPACE:
        return ' ';
    case BOMB:
        return '*';
    case BYTE_ORDER_MARK:
    case ZERO_WIDTH_SPACE:
    case EMOJI_STYLE:
    case KEYCAP:
        return '\0';
    default:
        return (char)(code < MSI_STRAY ? code : MSI_STRAY);
    }
}

ms_error msi_plain_text(const uint8_t *bytes, size_t size, char **plain, ms_fault *fault)
{
    decoder in = open_text(bytes, size);
    size_t length = 0;

    if (size % (size_t)in.unit_bytes != 0)
        return REFUSE(fault, "The UTF-16 text is cut short in the middle of a character. %s",
                      CURL_ADVICE);

    char *text = malloc(size + 1);
    if (!text)
        return MS_ERR_MEMORY;
    while (has_more(&in)) {
        text[length] = take_plain(&in);
        length += text[length] != '\0';
    }
    text[length] = '\0';
    *plain = text;
    return MS_OK;
}
