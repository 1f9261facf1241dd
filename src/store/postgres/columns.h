/* Rows that travel to PostgreSQL as one array a column, so that a batch is one statement. */
#ifndef STORE_POSTGRES_COLUMNS_H
#define STORE_POSTGRES_COLUMNS_H

#include "sql/postgres.h"

enum {
    PG_COLUMN_LIMIT = 6
};

/* A zeroed one is empty. Running out of memory shows in its buffers. */
typedef struct pg_columns {
    size_t rows;
    size_t width;
    buffer arrays[PG_COLUMN_LIMIT];
} pg_columns;

/* Adds a row of values, none of them NULL. Too many of them do not compile. */
#define pg_columns_add(columns, ...)                                                               \
    pg_columns_add_row(columns, (sql_value[PG_COLUMN_LIMIT + 1]){__VA_ARGS__, {0}})
void pg_columns_add_row(pg_columns *columns, const sql_value *values);

/* Runs a statement whose parameters are the columns, unless there are no rows; and empties them. */
sql_rows pg_columns_query(sql *db, const char *text, pg_columns *columns);

/* The same for a statement that returns nothing of use. */
void pg_columns_run(sql *db, const char *text, pg_columns *columns);

/* Releases the memory, and leaves them empty and usable. */
void pg_columns_free(pg_columns *columns);

#endif
