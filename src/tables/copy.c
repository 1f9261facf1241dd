#include "tables/copy.h"

#include "base/container.h"
#include "tables/schema.h"

#include <strings.h>

enum {
    BATCH_ROWS = 100,
    BATCH_BYTES = 4 << 20,
};

void copier_add_column(copier *rows, const char *name, sql_type type)
{
    if (rows->width == COPY_COLUMN_LIMIT || type == SQL_TYPE_NONE) {
        sql_fail(rows->to, SQL_REJECTED, "%s.%s cannot be copied", rows->table, name);
        return;
    }
    buffer_add_format(&rows->columns, "%s%s", rows->width > 0 ? ", " : "", name);
    rows->types[rows->width++] = type;
    sql_checked_text(rows->to, &rows->columns);
}

sql_type copy_read_type(sql_rows *row, int column)
{
    static const struct {
        const char *name;
        sql_type type;
    } types[] = {
        {"bigint", SQL_TYPE_INT},          {"integer", SQL_TYPE_INT}, {"boolean", SQL_TYPE_BOOL},
        {"text", SQL_TYPE_TEXT},           {"bytea", SQL_TYPE_BYTES}, {"blob", SQL_TYPE_BYTES},
        {SQL_SQLITE_ID_TYPE, SQL_TYPE_ID},
    };
    char name[16];

    sql_text(row, column, name, sizeof name);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcasecmp(name, types[i].name) == 0)
            return types[i].type;
    }
    return SQL_TYPE_NONE;
}

/* Gives a copier the columns that its table has in `from`. */
static void add_all_columns(copier *rows, sql *from)
{
    sql_rows columns =
        sql_query(from, "SELECT name, type FROM pragma_table_info(?1)", SQL_TEXT(rows->table));

    while (sql_next(&columns)) {
        char name[64];

        sql_text(&columns, 0, name, sizeof name);
        copier_add_column(rows, name, copy_read_type(&columns, 1));
    }
}

static size_t count_waiting(const copier *rows)
{
    return rows->values.size / sizeof(sql_value);
}

static bool is_batch_full(const copier *rows)
{
    return count_waiting(rows) == (size_t)BATCH_ROWS * (size_t)rows->width;
}

static void write_insert(const copier *rows, buffer *text)
{
    buffer_add_format(text, "INSERT INTO %s (%s) VALUES ", rows->table, rows->columns.data);
    for (size_t i = 0; i < count_waiting(rows); i++) {
        bool begins_row = i % (size_t)rows->width == 0;

        buffer_add_format(text, "%s?%zu", i == 0 ? "(" : begins_row ? "), (" : ", ", i + 1);
    }
    buffer_add_char(text, ')');
}

static void insert_waiting(copier *rows)
{
    bool is_full = is_batch_full(rows);
    buffer short_insert = {0};
    buffer *text = is_full ? &rows->full_insert : &short_insert;

    if (text->size == 0)
        write_insert(rows, text);
    buffer_add(&rows->values, &(sql_value){0}, sizeof(sql_value));

    const char *bytes = buffer_text(&rows->bytes);
    if (bytes && buffer_text(text) && !rows->values.failed) {
        sql_value *values = (sql_value *)(void *)rows->values.data;

        for (sql_value *each = values; each->type != SQL_TYPE_NONE; each++) {
            if (each->bytes) {
                each->bytes = bytes;
                bytes += each->number;
            }
        }
        sql_run_with(rows->to, text->data, values);
    } else {
        sql_fail(rows->to, SQL_REJECTED, "out of memory");
    }
    if (!is_full)
        sql_forget_statements(rows->to);
    buffer_free(&short_insert);
    rows->values.size = rows->bytes.size = 0;
}

void copier_add_row(copier *rows, sql_rows *row)
{
    sql_value values[COPY_COLUMN_LIMIT];

    for (int column = 0; column < rows->width; column++)
        values[column] = sql_column(row, column, rows->types[column]);
    if (row->db->state || rows->to->state)
        return;

    for (const sql_value *each = values; each < values + rows->width; each++) {
        buffer_add(&rows->values, each, sizeof *each);
        if (each->bytes)
            buffer_add(&rows->bytes, each->bytes, (size_t)each->number);
    }
    sql_check_buffer(rows->to, &rows->values);
    rows->rows++;
    if (is_batch_full(rows) || rows->bytes.size >= BATCH_BYTES)
        insert_waiting(rows);
}

void copier_close(copier *rows)
{
    if (count_waiting(rows) > 0)
        insert_waiting(rows);
    sql_forget_statements(rows->to);
    buffer_free(&rows->columns);
    buffer_free(&rows->values);
    buffer_free(&rows->bytes);
    buffer_free(&rows->full_insert);
}

static void copy_table(sql *from, sql *to, const char *table)
{
    buffer select = {0};
    copier rows = {.to = to, .table = table};

    add_all_columns(&rows, from);
    buffer_add_format(&select, "SELECT * FROM %s", table);
    sql_checked_text(from, &select);

    sql_rows source = sql_query(from, select.data);
    while (!to->state && sql_next(&source))
        copier_add_row(&rows, &source);
    sql_stop(&source);
    copier_close(&rows);
    sql_forget_statements(from);
    buffer_free(&select);
}

void copy_tables(sql *from, sql *to)
{
    for (const char *const *table = portable_tables; *table; table++)
        copy_table(from, to, *table);
}
