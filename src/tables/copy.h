/* Copying rows from a SQLite database into another of either kind, in the caller's transactions. */
#ifndef TABLES_COPY_H
#define TABLES_COPY_H

#include "sql/sql.h"

enum {
    COPY_COLUMN_LIMIT = 24
};

/* Gathers rows, and inserts them many to a statement. */
typedef struct copier {
    sql *to;
    buffer columns;                    /* their names, with commas between */
    sql_type types[COPY_COLUMN_LIMIT]; /* of each of them */
    int width;
    const char *table;
    int64_t rows; /* added so far */

    buffer values, bytes; /* of the rows that are waiting */
    buffer full_insert;
} copier;

/* A copier starts as zeros but for `to` and `table`, and is then given its columns. */
void copier_add_column(copier *rows, const char *name, sql_type type);

/* Takes the row in hand, which has the copier's columns in their order. */
void copier_add_row(copier *rows, sql_rows *row);

/* Inserts what is waiting, and frees the copier. */
void copier_close(copier *rows);

/* Reads a column's declared type, as SQLite lists it. SQL_TYPE_NONE if it is none of ours. */
sql_type copy_read_type(sql_rows *row, int column);

/* Copies all of `portable_tables`. */
void copy_tables(sql *from, sql *to);

#endif
