#include "sql/driver.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct statement {
    const char *text; /* known by its address */
    void *prepared;
} statement;

void sql_fail(sql *db, sql_state state, const char *format, ...)
{
    char cause[sizeof db->why.text];
    va_list arguments;

    if (db->state)
        return;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    failure_set(&db->why, "%s", cause);
    db->state = state;
}

void sql_check_buffer(sql *db, const buffer *filled)
{
    if (filled->failed)
        sql_fail(db, SQL_REJECTED, "out of memory");
}

const char *sql_checked_text(sql *db, buffer *filled)
{
    const char *text = buffer_text(filled);

    sql_check_buffer(db, filled);
    return text;
}

/* ---- Statements ---- */

/* Adds the first phrase or character of `text` as the driver has it, and returns its length. */
static size_t translate_first(const sql_driver *driver, const char *text, buffer *out)
{
    for (const sql_rewording *each = driver->rewordings; *text == ' ' && each->phrase; each++) {
        size_t length = strlen(each->phrase);

        if (strncmp(text, each->phrase, length) == 0) {
            buffer_add_text(out, each->replacement);
            if (text[length - 1] == ' ')
                return length + strcspn(text + length, " ");
            return text[length - 1] == '(' ? strcspn(text, ")") + 1 : length;
        }
    }
    if (text[0] == '?' && isdigit((unsigned char)text[1]))
        buffer_add_char(out, driver->parameter_sign);
    else
        buffer_add_char(out, *text);
    return 1;
}

/* Puts a statement into the driver's own dialect. NULL if the connection has failed. */
static const char *translate(sql *db, const char *text, buffer *out)
{
    while (*text && !db->state)
        text += translate_first(db->driver, text, out);
    sql_checked_text(db, out);
    return db->state ? NULL : out->data;
}

static void *prepare(sql *db, const char *text, const sql_value *values)
{
    const statement *known = (const statement *)(void *)db->statements.data;

    for (size_t i = 0; i < db->statements.size / sizeof *known; i++) {
        if (known[i].text == text)
            return known[i].prepared;
    }

    statement added = {.text = text};
    buffer translated = {0};
    if (!buffer_reserve(&db->statements, sizeof added))
        sql_check_buffer(db, &db->statements);
    if (translate(db, text, &translated))
        added.prepared = db->driver->prepare(db, translated.data, values);
    if (added.prepared)
        buffer_add(&db->statements, &added, sizeof added);
    buffer_free(&translated);
    return added.prepared;
}

void sql_forget_statements(sql *db)
{
    const statement *known = (const statement *)(void *)db->statements.data;

    for (size_t i = 0; i < db->statements.size / sizeof *known; i++)
        db->driver->forget(db, known[i].prepared);
    buffer_free(&db->statements);
}

sql_rows sql_query_with(sql *db, const char *text, const sql_value *values)
{
    sql_rows rows = {.db = db, .row = -1};
    void *prepared = db->state ? NULL : prepare(db, text, values);

    if (prepared)
        db->driver->start(&rows, prepared, values);
    return rows;
}

int64_t sql_run_with(sql *db, const char *text, const sql_value *values)
{
    sql_rows rows = sql_query_with(db, text, values);

    while (sql_next(&rows))
        continue;
    return db->state ? 0 : rows.changed;
}

int64_t sql_number_with(sql *db, const char *text, const sql_value *values)
{
    sql_rows rows = sql_query_with(db, text, values);
    int64_t number = sql_next(&rows) ? sql_int(&rows, 0) : 0;

    sql_stop(&rows);
    return number;
}

void sql_script(sql *db, const char *text)
{
    buffer translated = {0};

    if (translate(db, text, &translated))
        db->driver->script(db, translated.data);
    buffer_free(&translated);
}

/* ---- Rows ---- */

bool sql_next(sql_rows *rows)
{
    rows->row++;
    if (rows->cursor && !rows->db->state && rows->db->driver->next(rows))
        return true;
    sql_stop(rows);
    return false;
}

void sql_stop(sql_rows *rows)
{
    if (rows->cursor)
        rows->db->driver->stop(rows);
    rows->cursor = NULL;
}

bool sql_finish(sql_rows *rows)
{
    sql_stop(rows);
    return !rows->db->state;
}

sql_value sql_column(sql_rows *rows, int column, sql_type type)
{
    sql *db = rows->db;
    sql_value null = {.type = type, .is_null = true};
    sql_value value = db->state ? null : db->driver->column(rows, column, type);

    if (type == SQL_TYPE_ID && !value.is_null && value.number != sizeof(id))
        sql_fail(db, SQL_DAMAGED, "a stored id is damaged");
    return db->state ? null : value;
}

int64_t sql_int(sql_rows *rows, int column)
{
    return sql_column(rows, column, SQL_TYPE_INT).number;
}

id sql_id(sql_rows *rows, int column)
{
    sql_value value = sql_column(rows, column, SQL_TYPE_ID);
    id read = {0};

    if (value.bytes)
        memcpy(read.bytes, value.bytes, sizeof read.bytes);
    return read;
}

void sql_text(sql_rows *rows, int column, char *text, size_t capacity)
{
    sql_value value = sql_column(rows, column, SQL_TYPE_TEXT);

    text[0] = '\0';
    if ((size_t)value.number >= capacity) {
        sql_fail(rows->db, SQL_DAMAGED, "a stored text is too long");
    } else if (value.bytes) {
        memcpy(text, value.bytes, (size_t)value.number);
        text[value.number] = '\0';
    }
}

void sql_add_bytes(sql_rows *rows, int column, buffer *out)
{
    sql_value value = sql_column(rows, column, SQL_TYPE_BYTES);

    if (value.bytes)
        buffer_add(out, value.bytes, (size_t)value.number);
    sql_check_buffer(rows->db, out);
}

bool sql_first_id(sql_rows rows, id *found)
{
    if (!sql_next(&rows))
        return false;
    *found = sql_id(&rows, 0);
    return sql_finish(&rows);
}

int sql_add_ids(sql_rows rows, buffer *ids)
{
    int count = 0;

    for (; sql_next(&rows); count++) {
        id found = sql_id(&rows, 0);

        buffer_add(ids, &found, sizeof found);
    }
    sql_check_buffer(rows.db, ids);
    return count;
}

/* ---- Transactions ---- */

void sql_begin_write(sql *db)
{
    if (!db->state)
        db->driver->begin(db, true);
}

void sql_begin_read(sql *db)
{
    if (!db->state)
        db->driver->begin(db, false);
}

void sql_lock(sql *db, int lock)
{
    sql_begin_write(db);
    if (!db->state)
        db->driver->lock(db, lock);
}

sql_state sql_end(sql *db)
{
    if (db->handle)
        db->driver->end(db);
    if (db->statements.failed) /* not sooner, while the rows of one may still be being read */
        sql_forget_statements(db);

    sql_state ended = db->state;
    db->state = SQL_OK;
    return ended;
}

void sql_close(sql *db)
{
    if (db->handle)
        db->driver->close(db);
    db->handle = NULL;
}
