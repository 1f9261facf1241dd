#include "store/postgres/columns.h"

#include "base/big_endian.h"

enum {
    AT_ARRAY_LENGTH = 12
};

static void begin_array(buffer *array, sql_type type)
{
    big_endian_add(array, 1, 4); /* dimensions */
    big_endian_add(array, 0, 4); /* no NULLs */
    big_endian_add(array, sql_postgres_type(type), 4);
    big_endian_add(array, 0, 4); /* its length */
    big_endian_add(array, 1, 4); /* its first index */
}

static void overwrite_length(buffer *array, size_t at, size_t length)
{
    uint32_t ordered = htobe32((uint32_t)length);

    if (!array->failed)
        memcpy(array->data + at, &ordered, sizeof ordered);
}

void pg_columns_add_row(pg_columns *columns, const sql_value *values)
{
    columns->rows++;
    for (columns->width = 0; values[columns->width].type != SQL_TYPE_NONE; columns->width++) {
        const sql_value *value = &values[columns->width];
        buffer *array = &columns->arrays[columns->width];

        if (columns->rows == 1)
            begin_array(array, value->type);
        big_endian_add(array, 0, 4);

        size_t start = array->size;
        sql_postgres_encode(array, value);
        overwrite_length(array, start - 4, array->size - start);
        overwrite_length(array, AT_ARRAY_LENGTH, columns->rows);
    }
}

sql_rows pg_columns_query(sql *db, const char *text, pg_columns *columns)
{
    sql_value arrays[PG_COLUMN_LIMIT + 1] = {0};
    sql_rows rows = {.db = db};

    for (size_t i = 0; i < columns->width; i++) {
        const buffer *array = &columns->arrays[i];

        sql_check_buffer(db, array);
        arrays[i] = (sql_value){SQL_TYPE_ARRAY, false, (int64_t)array->size, array->data};
    }
    if (columns->rows > 0)
        rows = sql_query_with(db, text, arrays);
    pg_columns_free(columns);
    return rows;
}

void pg_columns_run(sql *db, const char *text, pg_columns *columns)
{
    sql_rows rows = pg_columns_query(db, text, columns);

    sql_stop(&rows);
}

void pg_columns_free(pg_columns *columns)
{
    for (size_t i = 0; i < columns->width; i++)
        buffer_free(&columns->arrays[i]);
    columns->rows = columns->width = 0;
}
