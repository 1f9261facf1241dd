#include "engine/text_rows.h"

#include "engine/board_file.h"
#include "engine/plain_text.h"

#include <ctype.h>
#include <string.h>

/* It comes along when a board is copied from a chat. */
#define FENCE "```"

#define CELL_ENDS ",;\t"

static bool is_separator(char character)
{
    return strchr(MSI_SEPARATORS, character) != NULL;
}

/* A row may share its line with a fence. A word after the fence names a language. */
static size_t measure_indent(const char *line)
{
    size_t indent = strspn(line, " \t");

    if (strncmp(line + indent, FENCE, strlen(FENCE)) != 0)
        return indent;
    indent += strspn(line + indent, "` \t");
    if (isalpha((unsigned char)line[indent]))
        indent += strcspn(line + indent, " \t\n");
    return indent + strspn(line + indent, " \t");
}

bool msi_lines_take(msi_lines *lines, msi_line *line)
{
    while (lines->next < lines->end) {
        size_t indent = measure_indent(lines->next);
        const char *text = lines->next + indent;
        size_t length = strcspn(text, "\n");

        lines->next = text + length + (text[length] == '\n');
        lines->count++;
        while (length > 0 && (is_separator(text[length - 1]) || text[length - 1] == '`'))
            length--;
        if (length > 0) {
            *line = (msi_line){text, length, lines->count, indent};
            return true;
        }
    }
    return false;
}

static size_t column_of(const msi_line *line, size_t offset)
{
    return line->indent + offset + 1;
}

static ms_error refuse_character(const msi_line *line, char character, size_t column,
                                 ms_fault *fault)
{
    static const char rule[] = "a cell is '*' for a mine, or '.' or its number if it is safe.";

    if (strchr(CELL_ENDS, character))
        return REFUSE(fault, "Line %zu has an empty cell at column %zu: %s", line->number, column,
                      rule);
    if (character == MSI_STRAY)
        return REFUSE(fault, "Line %zu has a stray character at column %zu: %s", line->number,
                      column, rule);
    return REFUSE(fault, "Line %zu has '%c' at column %zu: %s", line->number, character, column,
                  rule);
}

static ms_error count_cells(const msi_line *line, size_t *cells, ms_fault *fault)
{
    bool follows_cell = false;

    /* Before a row with no other tabs, one is only an indent. */
    if (line->indent > 0 && line->text[-1] == '\t' && memchr(line->text, '\t', line->length))
        return refuse_character(line, '\t', line->indent, fault);

    *cells = 0;
    for (size_t i = 0; i < line->length; i++) {
        char character = line->text[i];

        if (character == '*' || character == '.' || ms_shows_number(character)) {
            follows_cell = true;
            ++*cells;
        } else if (strchr(CELL_ENDS, character) && follows_cell) {
            follows_cell = false;
        } else if (character != ' ' && character != '"') {
            return refuse_character(line, character, column_of(line, i), fault);
        }
    }
    if (*cells > MS_MAX_SIDE)
        return REFUSE(fault, "Line %zu has %zu cells, but a board has at most %d columns.",
                      line->number, *cells, MS_MAX_SIDE);
    return MS_OK;
}

/* Finds the board's sides, or its first fault. */
static ms_error measure(msi_lines lines, ms_size *size, ms_fault *fault)
{
    msi_line first;
    size_t rows = 1;
    size_t cols;

    if (!msi_lines_take(&lines, &first))
        return REFUSE(fault, "The file has a heading, but no rows under it.");

    ms_error error = count_cells(&first, &cols, fault);
    for (msi_line line; !error && msi_lines_take(&lines, &line); rows++) {
        size_t cells;

        error = count_cells(&line, &cells, fault);
        if (!error && cells != cols)
            error = REFUSE(fault,
                           "The rows differ in length: line %zu has %zu cells, line %zu has %zu.",
                           first.number, cols, line.number, cells);
    }
    if (error)
        return error;
    if (rows > MS_MAX_SIDE)
        return REFUSE(fault, "The text has %zu rows, but a board has at most %d.", rows,
                      MS_MAX_SIDE);
    *size = (ms_size){.rows = (int)rows, .cols = (int)cols};
    return MS_OK;
}

/* Returns whether the board is a solved one. */
static bool fill(msi_lines lines, ms_layout *layout)
{
    bool *is_mine = layout->is_mine;
    bool is_solved = false;

    for (msi_line line; msi_lines_take(&lines, &line);) {
        for (size_t i = 0; i < line.length; i++) {
            if (is_separator(line.text[i]))
                continue;
            *is_mine = line.text[i] == '*';
            layout->size.mines += *is_mine++;
            is_solved |= line.text[i] != '0' && ms_shows_number(line.text[i]);
        }
    }
    return is_solved;
}

static int mines_around(const ms_layout *layout, int index)
{
    int neighbours[8];
    int count = ms_size_neighbours(layout->size, index, neighbours);
    int mines = 0;

    for (int i = 0; i < count; i++)
        mines += layout->is_mine[neighbours[i]];
    return mines;
}

static ms_error check_digits(msi_lines lines, const ms_layout *layout, ms_fault *fault)
{
    int index = 0;

    for (msi_line line; msi_lines_take(&lines, &line);) {
        for (size_t i = 0; i < line.length; i++) {
            if (is_separator(line.text[i]))
                continue;

            int mines = mines_around(layout, index++);
            if (ms_shows_number(line.text[i]) && line.text[i] != '0' + mines)
                return REFUSE(fault,
                              "Line %zu has the digit %c at column %zu, which contradicts the "
                              "mines: that cell touches %d.",
                              line.number, line.text[i], column_of(&line, i), mines);
        }
    }
    return MS_OK;
}

ms_error msi_rows_read(msi_lines rows, ms_layout **layout, ms_fault *fault)
{
    ms_layout *read = NULL;
    ms_size size;
    ms_error error = measure(rows, &size, fault);

    if (!error)
        error = ms_layout_new(size.rows, size.cols, &read);
    if (!error && fill(rows, read))
        error = check_digits(rows, read, fault);
    if (error)
        ms_layout_free(read);
    else
        *layout = read;
    return error;
}
