/* Values in PostgreSQL's binary form, and rows of them that travel as one array a column. */
#ifndef STORE_POSTGRES_COLUMNS_H
#define STORE_POSTGRES_COLUMNS_H

#include "base/buffer.h"
#include "base/id.h"

enum {
    PG_VALUE_LIMIT = 9 /* of a statement, and so of a row */
};

/* PostgreSQL's own numbers for its types. */
typedef enum pg_type {
    PG_TYPE_NONE = 0, /* ends a list */
    PG_TYPE_BOOL = 16,
    PG_TYPE_BYTES = 17,
    PG_TYPE_INT = 20,
    PG_TYPE_TEXT = 25,
    PG_TYPE_ID = 2950,
} pg_type;

typedef struct pg_value {
    pg_type type;
    int64_t number; /* or the size of `bytes` */
    const void *bytes;
} pg_value;

#define PG_BOOL(value) ((pg_value){PG_TYPE_BOOL, (value), NULL})
#define PG_INT(value) ((pg_value){PG_TYPE_INT, (int64_t)(value), NULL})
#define PG_BYTES(bytes, size) ((pg_value){PG_TYPE_BYTES, (int64_t)(size), (bytes)})
#define PG_TEXT(text) ((pg_value){PG_TYPE_TEXT, (int64_t)strlen(text), (text)})
#define PG_ID(game) ((pg_value){PG_TYPE_ID, sizeof(id), (game)->bytes})

/* A zeroed one is empty. Running out of memory shows in its buffers. */
typedef struct pg_columns {
    size_t rows;
    size_t width;
    buffer columns[PG_VALUE_LIMIT];
} pg_columns;

#define pg_columns_add(table, ...) pg_columns_add_row(table, (pg_value[]){__VA_ARGS__, {0}})
void pg_columns_add_row(pg_columns *table, const pg_value *values);

/* Releases the memory, and leaves the table empty and usable. */
void pg_columns_free(pg_columns *table);

void pg_value_encode(buffer *out, const pg_value *value);

#endif
