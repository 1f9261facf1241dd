#include "store/postgres/columns.h"

#include "base/big_endian.h"

enum {
    AT_ARRAY_LENGTH = 12
};

static size_t size_of(const pg_value *value)
{
    switch (value->type) {
    case PG_TYPE_BOOL:
        return 1;
    case PG_TYPE_INT:
        return 8;
    default:
        return (size_t)value->number;
    }
}

void pg_value_encode(buffer *out, const pg_value *value)
{
    if (value->type == PG_TYPE_BOOL || value->type == PG_TYPE_INT)
        big_endian_add(out, (uint64_t)value->number, size_of(value));
    else
        buffer_add(out, value->bytes, size_of(value));
}

static void begin_array(buffer *column, pg_type type)
{
    big_endian_add(column, 1, 4); /* dimensions */
    big_endian_add(column, 0, 4); /* no NULLs */
    big_endian_add(column, type, 4);
    big_endian_add(column, 0, 4); /* its length */
    big_endian_add(column, 1, 4); /* its first index */
}

void pg_columns_add_row(pg_columns *table, const pg_value *values)
{
    uint32_t length = htobe32((uint32_t)++table->rows);

    for (table->width = 0; values[table->width].type != PG_TYPE_NONE; table->width++) {
        const pg_value *value = &values[table->width];
        buffer *column = &table->columns[table->width];

        if (table->rows == 1)
            begin_array(column, value->type);
        big_endian_add(column, size_of(value), 4);
        pg_value_encode(column, value);
        if (!column->failed)
            memcpy(column->data + AT_ARRAY_LENGTH, &length, sizeof length);
    }
}

void pg_columns_free(pg_columns *table)
{
    for (size_t i = 0; i < table->width; i++)
        buffer_free(&table->columns[i]);
    table->rows = table->width = 0;
}
