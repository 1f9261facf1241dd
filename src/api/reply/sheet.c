#include "api/reply/sheet.h"

#include "api/reply/emit.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "base/span.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>

enum {
    ROWS_BETWEEN_YIELDS = 32
};

struct sheet {
    buffer *out;
    sheet_format format;
    const sheet_column *first, *next;
    buffer names; /* of a line of text, to be added at its end */
};

static bool would_run_as_formula(span text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", NULL};

    do
        text = span_trim(text);
    while (span_skip(&text, "\""));
    for (const char *const *sign = signs; *sign; sign++) {
        if (span_skip(&text, *sign))
            return true;
    }
    return false;
}

/* In many countries a spreadsheet splits at semicolons, and so sees another cell after each. */
static void add_csv_cell(buffer *out, const char *text, bool is_from_user)
{
    bool is_quoted = strpbrk(text, ",;\"\r\n\t");

    if (is_quoted)
        buffer_add_char(out, '"');
    for (const char *at = text; *at; at++) {
        if (is_from_user && (at == text || at[-1] == ';') && would_run_as_formula(span_of(at)))
            buffer_add_char(out, '\'');
        buffer_add(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    if (is_quoted)
        buffer_add_char(out, '"');
}

/* Writes the next cell of a format that is not JSON. */
static void add_plain(sheet *cells, const char *text, bool is_from_user)
{
    const sheet_column *column = cells->next++;
    int heading = (int)strlen(column->name);

    if (column->width == SHEET_JSON_ONLY)
        return;
    if (cells->format == SHEET_CSV) {
        if (column != cells->first)
            buffer_add_char(cells->out, ',');
        add_csv_cell(cells->out, text, is_from_user);
    } else if (column->width == SHEET_NAME) {
        buffer_add_format(&cells->names, "%s  ", text[0] ? text : "-");
    } else {
        buffer_add_format(cells->out, "%-*s  ", column->width > heading ? column->width : heading,
                          text[0] ? text : "-");
    }
}

static void end_line(sheet *cells)
{
    buffer *out = cells->out;

    buffer_add(out, cells->names.data, cells->names.size);
    out->failed |= cells->names.failed;
    cells->names.size = 0;
    while (cells->format == SHEET_TEXT && out->size > 0 && out->data[out->size - 1] == ' ')
        out->size--;
    buffer_add_text(out, cells->format == SHEET_CSV ? "\r\n" : "\n");
    cells->next = cells->first;
}

void sheet_write_member(buffer *out, const char *key, const sheet_form *form, const void *row,
                        const void *context)
{
    if (!row) {
        emit_null(out, key);
        return;
    }
    emit_open(out, key, '{');
    form->write_row(&(sheet){.out = out, .next = form->columns}, row, context);
    emit_close(out, '}');
}

/* Where cores are short, a long list lets a waiting move go first. */
static void give_way(size_t rows_written)
{
    if (rows_written % ROWS_BETWEEN_YIELDS == ROWS_BETWEEN_YIELDS - 1)
        (void)sched_yield(); /* cannot fail on Linux */
}

void sheet_write(buffer *out, sheet_format format, const sheet_form *form, const buffer *rows,
                 const void *context)
{
    sheet cells = {.out = out, .format = format, .first = form->columns, .next = form->columns};

    if (format == SHEET_JSON) {
        emit_open(out, form->key, '[');
        for (size_t at = 0; at < rows->size; at += form->row_size) {
            sheet_write_member(out, NULL, form, rows->data + at, context);
            give_way(at / form->row_size);
        }
        emit_close(out, ']');
        return;
    }
    while (cells.next->name)
        add_plain(&cells, cells.next->name, false);
    end_line(&cells);
    for (size_t at = 0; at < rows->size; at += form->row_size) {
        form->write_row(&cells, rows->data + at, context);
        end_line(&cells);
        give_way(at / form->row_size);
    }
    buffer_free(&cells.names);
}

/* ---- Cells ---- */

/* A number, a truth value or null, which JSON spells as the others do. */
static void add_literal(sheet *cells, const char *literal)
{
    if (cells->format != SHEET_JSON) {
        add_plain(cells, literal ? literal : "", false);
        return;
    }
    emit_key(cells->out, cells->next++->name);
    buffer_add_text(cells->out, literal ? literal : "null");
}

void sheet_integer(sheet *cells, int64_t value)
{
    char digits[24];

    (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    add_literal(cells, digits);
}

void sheet_bool(sheet *cells, bool value)
{
    add_literal(cells, value ? "true" : "false");
}

void sheet_null(sheet *cells)
{
    add_literal(cells, NULL);
}

void sheet_text(sheet *cells, const char *text)
{
    if (!text || !text[0])
        sheet_null(cells);
    else if (cells->format == SHEET_JSON)
        emit_text(cells->out, cells->next++->name, text);
    else
        add_plain(cells, text, true);
}

void sheet_time(sheet *cells, int64_t time_ms)
{
    char text[CLOCK_TEXT_SIZE];

    clock_format(time_ms, text);
    sheet_text(cells, text);
}

void sheet_id(sheet *cells, const id *value)
{
    char text[ID_TEXT_LENGTH + 1] = "";

    if (value)
        id_format(value, text);
    sheet_text(cells, text);
}

void sheet_challenge_id(sheet *cells, const id *challenge_id)
{
    char text[ID_TEXT_LENGTH + 1];

    challenge_id_format(challenge_id, text);
    sheet_text(cells, text);
}

void sheet_skip(sheet *cells, int count)
{
    for (; count > 0; count--) {
        if (cells->format == SHEET_JSON)
            cells->next++;
        else
            sheet_null(cells);
    }
}
