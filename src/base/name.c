#include "base/name.h"

#include "base/container.h"
#include "base/utf8.h"

#include <utf8proc.h>

enum {
    BRAILLE_BLANK = 0x2800
};

typedef struct range {
    uint32_t first, last;
} range;

#define IS_AMONG(ranges, code_point) is_among(ranges, COUNT_OF(ranges), code_point)

static bool is_among(const range *ranges, size_t count, uint32_t code_point)
{
    for (size_t i = 0; i < count; i++) {
        if (code_point >= ranges[i].first && code_point <= ranges[i].last)
            return true;
    }
    return false;
}

static bool take_character(span *rest, uint32_t *code_point)
{
    size_t length = utf8_decode(rest->text, rest->length, code_point);

    *rest = (span){rest->text + length, rest->length - length};
    return length > 0;
}

static bool is_space(uint32_t code_point)
{
    utf8proc_category_t kind = utf8proc_category((utf8proc_int32_t)code_point);

    return (kind >= UTF8PROC_CATEGORY_ZS && kind <= UTF8PROC_CATEGORY_CC) ||
           code_point == BRAILLE_BLANK;
}

static bool is_visible(uint32_t code_point)
{
    /* Ignorable by default, though not yet assigned, so that utf8proc knows nothing of them. */
    static const range reserved[] = {{0x2065, 0x2065}, {0xfff0, 0xfff8}, {0xe0000, 0xe0fff}};

    return !is_space(code_point) && !IS_AMONG(reserved, code_point) &&
           !utf8proc_get_property((utf8proc_int32_t)code_point)->ignorable;
}

bool name_is_visible(span name)
{
    for (uint32_t code_point; take_character(&name, &code_point);) {
        if (is_visible(code_point))
            return true;
    }
    return false;
}

/* As utf8proc_map(), but allocating nothing. */
static bool transform(span name, utf8proc_option_t options, bool only_visible, spelling *result)
{
    utf8proc_int32_t characters[NAME_SPELLING_SIZE];
    utf8proc_ssize_t count = 0;

    options |= UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    if (name.length >= NAME_SPELLING_SIZE)
        return false;

    utf8proc_ssize_t found =
        utf8proc_decompose((const utf8proc_uint8_t *)name.text, (utf8proc_ssize_t)name.length,
                           characters, NAME_SPELLING_SIZE - 1, options);
    if (found < 0 || found >= NAME_SPELLING_SIZE)
        return false;
    for (utf8proc_ssize_t i = 0; i < found; i++) {
        if (!only_visible || is_visible((uint32_t)characters[i]))
            characters[count++] = characters[i];
    }

    utf8proc_ssize_t size = utf8proc_reencode(characters, count, options);
    if (size < 0 || size >= NAME_SPELLING_SIZE)
        return false;
    memcpy(result->text, characters, (size_t)size + 1);
    result->characters = 0;
    for (const char *at = result->text; *at; at++)
        result->characters += (*at & 0xc0) != 0x80;
    return true;
}

bool name_compose(span name, spelling *composed)
{
    return transform(name, 0, false, composed);
}

bool name_fold(span name, spelling *folded)
{
    const utf8proc_option_t options = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
    spelling composed;
    spelling once;

    /*
     * Composed first, so that every spelling of a name folds alike. Then folded twice, since marks
     * that an invisible character kept apart may now need ordering.
     */
    return name_compose(name, &composed) &&
           transform(span_of(composed.text), options, true, &once) &&
           transform(span_of(once.text), options, true, folded);
}

/* ---- Scripts ---- */

enum {
    LATIN = 1,
    GREEK_OR_CYRILLIC = 2,
    LONGEST_DECOMPOSITION = 18,
};

static bool is_letter(uint32_t code_point)
{
    utf8proc_category_t kind = utf8proc_category((utf8proc_int32_t)code_point);

    return (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) ||
           kind == UTF8PROC_CATEGORY_NL; /* Roman numerals pass for letters */
}

static int scripts_of(uint32_t letter)
{
    /* utf8proc has no scripts. These are the blocks that hold their letters, once in NFKD. */
    static const range latin[] = {{0x41, 0x2af},    {0x1d00, 0x1d25}, {0x1e00, 0x1eff},
                                  {0x2c60, 0x2c7f}, {0xa720, 0xa7ff}, {0xab30, 0xab64}};
    static const range greek_or_cyrillic[] = {
        {0x370, 0x52f}, {0x1c80, 0x1c8f}, {0x1d26, 0x1d2b}, {0x1f00, 0x1fff}, {0xa640, 0xa69f}};
    utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
    utf8proc_ssize_t count =
        utf8proc_decompose_char((utf8proc_int32_t)letter, parts, LONGEST_DECOMPOSITION,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    int scripts = 0;

    for (utf8proc_ssize_t i = 0; i < count && i < LONGEST_DECOMPOSITION; i++) {
        uint32_t part = (uint32_t)parts[i];

        if (is_letter(part) && IS_AMONG(latin, part))
            scripts |= LATIN;
        if (is_letter(part) && IS_AMONG(greek_or_cyrillic, part))
            scripts |= GREEK_OR_CYRILLIC;
    }
    return scripts;
}

/* A space, an underscore, a dash or a bracket. Other marks can hide inside an impostor's word. */
static bool parts_words(uint32_t code_point)
{
    static const range thin_spaces[] = {{0x2006, 0x2006}, {0x2009, 0x200a}, {0x202f, 0x202f}};
    utf8proc_category_t kind = utf8proc_category((utf8proc_int32_t)code_point);

    return (kind == UTF8PROC_CATEGORY_ZS && !IS_AMONG(thin_spaces, code_point)) ||
           (kind >= UTF8PROC_CATEGORY_PC && kind <= UTF8PROC_CATEGORY_PE);
}

bool name_mixes_scripts(span name)
{
    int scripts = 0;

    for (uint32_t next; take_character(&name, &next);) {
        if (is_letter(next))
            scripts |= scripts_of(next);
        else if (parts_words(next))
            scripts = 0;
        if (scripts == (LATIN | GREEK_OR_CYRILLIC))
            return true;
    }
    return false;
}
