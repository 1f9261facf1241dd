#include "game/entry.h"

#include "base/utf8.h"

/* The year 9999. Bounding each time keeps their sums from overflowing. */
static const int64_t latest_ms = 253402300799999;

void entry_add_byte(buffer *out, int value)
{
    buffer_add_char(out, (char)value);
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
void entry_add_number(buffer *out, int64_t value)
{
    for (; value >= 0x80; value >>= 7)
        entry_add_byte(out, (int)(value & 0x7f) | 0x80);
    entry_add_byte(out, (int)value);
}

void entry_add_text(buffer *out, const char *text)
{
    entry_add_number(out, (int64_t)strlen(text));
    buffer_add_text(out, text);
}

const uint8_t *entry_skip(entry_reader *in, size_t size)
{
    if (size > (size_t)(in->end - in->at)) {
        in->damaged = true;
        return NULL;
    }
    in->at += size;
    return in->at - size;
}

void entry_take_bytes(entry_reader *in, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)entry_take_byte(in);
}

int64_t entry_take_number(entry_reader *in, int64_t most)
{
    int64_t value = 0;

    for (int shift = 0; shift < 56; shift += 7) {
        int byte = entry_take_byte(in);

        value |= (int64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && value <= most)
            return value;
        if (byte < 0x80)
            break;
    }
    in->damaged = true;
    return 0;
}

void entry_take_text(entry_reader *in, char *text, size_t capacity)
{
    size_t length = (size_t)entry_take_number(in, (int64_t)capacity - 1);

    entry_take_bytes(in, text, length);
    text[length] = '\0';
    if (!utf8_is_valid(text, length))
        in->damaged = true;
}

int64_t entry_take_time(entry_reader *in, int64_t since_ms)
{
    return since_ms + entry_take_number(in, latest_ms - since_ms);
}
