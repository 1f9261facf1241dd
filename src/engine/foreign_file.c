/* Files that people send in place of a board, so that a refusal can say what it was sent. */
#include "engine/board_file.h"

#include <string.h>

#define DIGITS "0123456789"

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* AVF has no magic number. Its sixth byte is a level, and a note like "[2|" follows the mines. */
static bool is_avf(const uint8_t *bytes, size_t size)
{
    bool has_level = size > 5 && bytes[5] >= 3 && bytes[5] <= 6;

    for (size_t i = 0; i + 2 < size; i++) {
        if (has_level && bytes[i] == '[' && bytes[i + 1] >= '0' && bytes[i + 1] <= '3' &&
            bytes[i + 2] == '|')
            return true;
        if (bytes[i] == 'M' && starts_with(bytes + i, size - i, "Minesweeper Arbiter"))
            return true;
    }
    return false;
}

const char *msi_foreign_binary_kind(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *magic, *kind;
    } kinds[] = {
        {"*rmv", "an RMV replay, from Viennasweeper"},
        {"\x89PNG", "a PNG image"},
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"RIFF", "a WebP image, or other RIFF media"},
        {"%PDF", "a PDF document"},
        {"PK\3\4", "a ZIP archive, or an office document"},
        {"\x1F\x8B\x08", "compressed with gzip"},
        {"BZh", "compressed with bzip2"},
        {"\3757zXZ", "compressed with xz"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd"},
        {"7z\xBC\xAF", "a 7-Zip archive"},
        {"Rar!", "a RAR archive"},
    };

    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (starts_with(bytes, size, kinds[i].magic))
            return kinds[i].kind;
    }
    return is_avf(bytes, size) ? "an AVF replay, from Minesweeper Arbiter" : NULL;
}

/* JSMinesweeper's positions begin with the width, the height and the mines, as in "30x16x99". */
static bool is_position(const char *text)
{
    for (int number = 0; number < 3; number++) {
        size_t digits = strspn(text, DIGITS);

        if (digits == 0 || (number < 2 && text[digits] != 'x'))
            return false;
        text += digits + 1;
    }
    return true;
}

const char *msi_foreign_text_kind(const char *plain_text)
{
    const char *text = plain_text + strspn(plain_text, " \t\n");
    bool is_section = text[0] == '[' && (text[1] | ' ') >= 'a' && (text[1] | ' ') <= 'z';

    if (strncmp(text, "{\\rtf", strlen("{\\rtf")) == 0)
        return "rich text (RTF), not plain text";
    if (text[0] == '{' || (text[0] == '[' && !is_section))
        return "JSON, not a board file";
    if (is_position(text))
        return "a JSMinesweeper position, which does not say where the mines are";
    return NULL;
}
