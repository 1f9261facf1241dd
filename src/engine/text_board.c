/* Boards as lines of text, however an editor has saved them. */
#include "engine/board_file.h"

#include <string.h>

/* A cursor over code units. All that a board may hold is ASCII, so none needs decoding. */
struct text {
    const uint8_t *bytes;
    size_t length; /* in units */
    size_t unit_bytes;
    bool big_endian;
    size_t next;
    size_t lines_read;
};

/* A line that is not blank, with the blanks at its ends left out. */
struct row {
    size_t line, line_start;
    size_t start, length;
};

static unsigned unit_at(const struct text *text, size_t index)
{
    const uint8_t *unit = text->bytes + index * text->unit_bytes;

    if (text->unit_bytes == 1)
        return unit[0];
    return text->big_endian ? unit[0] << 8 | unit[1] : unit[1] << 8 | unit[0];
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Without a byte-order mark, UTF-16 shows by the zero byte in its first character. */
static struct text open_text(const uint8_t *bytes, size_t size)
{
    struct text text = {.bytes = bytes, .unit_bytes = 1};

    if (starts_with(bytes, size, "\xEF\xBB\xBF")) {
        text.next = 3;
    } else if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF")) {
        text.unit_bytes = 2;
        text.big_endian = bytes[0] == 0xFE;
        text.next = 1;
    } else if (size >= 2 && (bytes[0] == 0 || bytes[1] == 0)) {
        text.unit_bytes = 2;
        text.big_endian = bytes[0] == 0;
    }
    text.length = size / text.unit_bytes;
    return text;
}

static bool is_blank(unsigned unit)
{
    return unit == ' ' || unit == '\t';
}

static bool is_line_end(unsigned unit)
{
    return unit == '\n' || unit == '\r';
}

bool msi_is_text(const uint8_t *bytes, size_t size)
{
    struct text text = open_text(bytes, size);

    for (size_t i = text.next; i < text.length; i++) {
        unsigned unit = unit_at(&text, i);

        if (unit < ' ' && !is_blank(unit) && !is_line_end(unit))
            return false;
    }
    return true;
}

/* Moves past one line and its LF, CR or CRLF, and returns where its characters end. */
static size_t pass_line(struct text *text)
{
    size_t end = text->next;

    while (end < text->length && !is_line_end(unit_at(text, end)))
        end++;
    bool crlf =
        end + 1 < text->length && unit_at(text, end) == '\r' && unit_at(text, end + 1) == '\n';
    text->next = end + (crlf ? 2 : 1);
    text->lines_read++;
    return end;
}

static bool next_row(struct text *text, struct row *row)
{
    while (text->next < text->length) {
        size_t line_start = text->next;
        size_t start = line_start;
        size_t end = pass_line(text);

        while (start < end && is_blank(unit_at(text, start)))
            start++;
        while (start < end && is_blank(unit_at(text, end - 1)))
            end--;
        if (start < end) {
            *row = (struct row){text->lines_read, line_start, start, end - start};
            return true;
        }
    }
    return false;
}

static ms_error check_characters(const struct text *text, const struct row *row, ms_fault *fault)
{
    static const char rule[] = "a cell is '*' for a mine, or '.' or '0' if it is safe.";

    for (size_t i = row->start; i < row->start + row->length; i++) {
        unsigned unit = unit_at(text, i);
        size_t column = i - row->line_start + 1;

        if (unit == '*' || unit == '.' || unit == '0')
            continue;
        if (unit >= ' ' && unit <= '~')
            return REFUSE(fault, "Line %zu has '%c' at column %zu: %s", row->line, (char)unit,
                          column, rule);
        return REFUSE(fault, "Line %zu has a stray character at column %zu: %s", row->line, column,
                      rule);
    }
    return MS_OK;
}

static ms_error check_row(const struct text *text, const struct row *row, const struct row *first,
                          ms_fault *fault)
{
    ms_error error = check_characters(text, row, fault);

    if (error)
        return error;
    if (row->length > MS_MAX_SIDE)
        return REFUSE(fault, "Line %zu has %zu cells, but a board has at most %d columns.",
                      row->line, row->length, MS_MAX_SIDE);
    if (row->length != first->length)
        return REFUSE(fault, "The rows differ in length: line %zu has %zu cells, line %zu has %zu.",
                      first->line, first->length, row->line, row->length);
    return MS_OK;
}

static size_t count_rows(struct text text)
{
    struct row row;
    size_t rows = 0;

    while (next_row(&text, &row))
        rows++;
    return rows;
}

/* Finds the board's sides, or its first fault. */
static ms_error measure(struct text text, ms_size *size, ms_fault *fault)
{
    size_t rows = count_rows(text);
    struct row first;

    if (!next_row(&text, &first))
        return REFUSE(fault, "The file is blank.");
    if (rows == 1)
        return REFUSE(fault, "The text has only one line, where a board has one for each row. %s",
                      CURL_ADVICE);

    ms_error error = check_row(&text, &first, &first, fault);
    for (struct row row; !error && next_row(&text, &row);)
        error = check_row(&text, &row, &first, fault);
    if (error)
        return error;
    if (rows > MS_MAX_SIDE)
        return REFUSE(fault, "The text has %zu rows, but a board has at most %d.", rows,
                      MS_MAX_SIDE);
    *size = (ms_size){.rows = (int)rows, .cols = (int)first.length};
    return MS_OK;
}

static void fill(struct text text, ms_layout *layout)
{
    bool *cell = layout->is_mine;

    for (struct row row; next_row(&text, &row);) {
        for (size_t i = 0; i < row.length; i++, cell++) {
            *cell = unit_at(&text, row.start + i) == '*';
            layout->size.mines += *cell;
        }
    }
}

ms_error msi_text_read(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault)
{
    struct text text = open_text(bytes, size);
    ms_size board;

    if (size % text.unit_bytes != 0)
        return REFUSE(fault, "The UTF-16 text is cut short in the middle of a character. %s",
                      CURL_ADVICE);

    ms_error error = measure(text, &board, fault);
    if (!error)
        error = ms_layout_new(board.rows, board.cols, layout);
    if (!error)
        fill(text, *layout);
    return error;
}
