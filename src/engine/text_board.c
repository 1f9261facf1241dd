/*
 * Finds the rows in a text file, and holds them to the size that it claims. They stand alone, or
 * under a line with their size, or in a section of RAWVF or of Metasweeper's .board.
 */
#include "engine/board_file.h"
#include "engine/plain_text.h"
#include "engine/text_rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS,
    COLUMNS,
    MINES,
    MEASURES,
    MAX_DIGITS = 9, /* so that a number fits an int */
};

/* What a file says of one measure of its board. `line` is 0 if it says nothing. */
typedef struct claim {
    size_t line;
    int value;
} claim;

/* Takes `prefix`, in lower case, from the start of the line in any case. */
static bool skip(msi_line *line, const char *prefix)
{
    size_t length = strlen(prefix);

    for (size_t i = 0; i < length; i++) {
        if (i == line->length || tolower((unsigned char)line->text[i]) != prefix[i])
            return false;
    }
    line->text += length;
    line->length -= length;
    return true;
}

static bool is_exactly(msi_line line, const char *text)
{
    return skip(&line, text) && line.length == 0;
}

/* Takes a number, and the separators before it, from the start of the line. */
static bool take_claim(msi_line *line, claim *taken)
{
    size_t start = strspn(line->text, MSI_SEPARATORS);
    size_t digits = strspn(line->text + start, "0123456789");

    if (digits == 0 || digits > MAX_DIGITS)
        return false;
    *taken = (claim){.line = line->number};
    for (size_t i = 0; i < digits; i++)
        taken->value = taken->value * 10 + (line->text[start + i] - '0');
    line->text += start + digits;
    line->length -= start + digits;
    return true;
}

static ms_error read_rows(msi_lines rows, const claim claims[MEASURES], ms_layout **layout,
                          ms_fault *fault)
{
    static const char *const names[] = {[ROWS] = "rows", [COLUMNS] = "columns", [MINES] = "mines"};
    ms_layout *read;
    ms_error error = msi_rows_read(rows, &read, fault);

    if (error)
        return error;

    int found[] = {
        [ROWS] = read->size.rows, [COLUMNS] = read->size.cols, [MINES] = read->size.mines};
    for (int i = 0; i < MEASURES; i++) {
        if (claims[i].line && claims[i].value != found[i]) {
            ms_layout_free(read);
            return REFUSE(fault,
                          "The size on line %zu contradicts the board: it gives %d for the %s, but "
                          "there are %d.",
                          claims[i].line, claims[i].value, names[i], found[i]);
        }
    }
    *layout = read;
    return MS_OK;
}

/* ---- In a section ---- */

static void read_header_line(msi_line line, claim claims[MEASURES])
{
    static const struct {
        const char *key;
        int measure;
    } keys[] = {
        {"height:", ROWS},     {"rows:", ROWS},   {"width:", COLUMNS},
        {"columns:", COLUMNS}, {"mines:", MINES},
    };

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (skip(&line, keys[i].key)) {
            take_claim(&line, &claims[keys[i].measure]);
            return;
        }
    }
}

/* Narrows `lines` to the board's section, having read the header above it. False if it has none. */
static bool find_section(msi_lines *lines, claim claims[MEASURES])
{
    msi_line line;

    do {
        if (!msi_lines_take(lines, &line))
            return false;
        read_header_line(line, claims);
    } while (!is_exactly(line, "board:") && !is_exactly(line, "[real]"));

    for (msi_lines rest = *lines; msi_lines_take(&rest, &line);) {
        if (line.text[0] == '[' || line.text[line.length - 1] == ':') {
            lines->end = line.text - line.indent;
            break;
        }
    }
    return true;
}

/* ---- Under a size ---- */

/* Reads a line such as "16 30" or "16 30 99". Returns how many numbers it has, or else 0. */
static int read_size_line(msi_line line, claim claims[MEASURES])
{
    int count = 0;

    while (count < MEASURES && take_claim(&line, &claims[count]))
        count++;
    return count > COLUMNS && line.length == 0 ? count : 0;
}

static bool is_as_wide(msi_lines rows, int cells)
{
    msi_line line;

    if (!msi_lines_take(&rows, &line))
        return false;
    for (size_t i = 0; i < line.length; i++)
        cells -= !strchr(MSI_SEPARATORS, line.text[i]);
    return cells == 0;
}

/* A first line like "2 2" may also be the top row of a narrow solved board. */
static ms_error read_sized(msi_lines all, msi_lines rows, const claim claims[MEASURES], int numbers,
                           ms_layout **layout, ms_fault *fault)
{
    bool may_be_solved = strpbrk(rows.next, "12345678") || !strchr(rows.next, '.');

    if (may_be_solved && is_as_wide(rows, numbers)) {
        ms_error error = msi_rows_read(all, layout, fault);

        if (error != MS_ERR_INVALID)
            return error;
    }
    return read_rows(rows, claims, layout, fault);
}

/* ---- Any text ---- */

static ms_error read_bare(msi_lines all, ms_layout **layout, ms_fault *fault)
{
    msi_lines rest = all;
    msi_line first;
    msi_line second;
    claim claims[MEASURES] = {0};

    if (!msi_lines_take(&rest, &first))
        return REFUSE(fault, "The file is blank.");
    if (!msi_lines_take(&(msi_lines){rest.next, rest.end, 0}, &second))
        return REFUSE(fault, "The text has only one line, where a board has one for each row. %s",
                      CURL_ADVICE);
    if (skip(&first, "rawvf_version:"))
        return REFUSE(fault, "The RAWVF file has no \"Board:\" section.");

    int numbers = read_size_line(first, claims);
    return numbers > 0 ? read_sized(all, rest, claims, numbers, layout, fault)
                       : msi_rows_read(all, layout, fault);
}

static ms_error read_plain(const char *text, ms_layout **layout, ms_fault *fault)
{
    const msi_lines all = {.next = text, .end = text + strlen(text)};
    const char *kind = msi_foreign_text_kind(text);
    msi_lines section = all;
    claim claims[MEASURES] = {0};

    if (kind)
        return REFUSE_FOREIGN(fault, kind);
    if (find_section(&section, claims))
        return read_rows(section, claims, layout, fault);
    if (strstr(text, "[view]"))
        return REFUSE(fault, "The .board file has no [real] section, which holds the mines.");
    return read_bare(all, layout, fault);
}

ms_error msi_text_read(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault)
{
    char *text = NULL;
    ms_error error = msi_plain_text(bytes, size, &text, fault);

    if (!error)
        error = read_plain(text, layout, fault);
    free(text);
    return error;
}
