/* Rows of named cells, written once and given as JSON, as text for a terminal, or as CSV. */
#ifndef API_REPLY_SHEET_H
#define API_REPLY_SHEET_H

#include "base/buffer.h"
#include "base/id.h"

typedef enum sheet_format {
    SHEET_JSON,
    SHEET_TEXT,
    SHEET_CSV,
} sheet_format;

enum {
    /* Besides a width in characters. */
    SHEET_NAME = 0,       /* of unknown width on a terminal, so it comes last there */
    SHEET_JSON_ONLY = -1, /* a secret, which has no place in a file that is passed round */
    SHEET_ID = ID_TEXT_LENGTH,
    SHEET_TIME = sizeof "2026-12-25T00:00:00.000Z" - 1,
};

typedef struct sheet_column {
    const char *name;
    int width;
} sheet_column;

typedef struct sheet sheet;

/* A kind of list. */
typedef struct sheet_form {
    const char *key;             /* of the list in JSON */
    const sheet_column *columns; /* ending with a NULL name */
    size_t row_size;
    /* Writes one cell for each column, in order. */
    void (*write_row)(sheet *cells, const void *row, const void *context);
} sheet_form;

/* Writes an array of rows: as a member of a JSON object, or else under a line of headings. */
void sheet_write(buffer *out, sheet_format format, const sheet_form *form, const buffer *rows,
                 const void *context);

/* Writes one row as a member of a JSON object; null for NULL. */
void sheet_write_member(buffer *out, const char *key, const sheet_form *form, const void *row,
                        const void *context);

/* ---- Cells ---- */

void sheet_integer(sheet *cells, int64_t value);
void sheet_bool(sheet *cells, bool value);
void sheet_time(sheet *cells, int64_t time_ms);

/* For these two NULL is null, as is an empty text. */
void sheet_text(sheet *cells, const char *text);
void sheet_id(sheet *cells, const id *value);

void sheet_challenge_id(sheet *cells, const id *challenge_id);
void sheet_null(sheet *cells);

/* Leaves the next few out of a JSON row, and empty in any other. */
void sheet_skip(sheet *cells, int count);

#endif
