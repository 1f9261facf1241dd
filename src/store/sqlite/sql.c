#include "store/sqlite/sql.h"

enum {
    BUSY_TIMEOUT_MS = 2000 /* for a lock held by a backup or by an operator's sqlite3 shell */
};

void sql_fail(sql *db, const char *cause)
{
    if (!db->failed)
        failure_set(&db->why, "%s", cause);
    db->failed = true;
}

static void check(sql *db, int code)
{
    if (code == SQLITE_OK || db->failed)
        return;

    int error = sqlite3_system_errno(db->handle);
    sql_fail(db, sqlite3_errmsg(db->handle));
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && error != 0)
        failure_set(&db->why, "%s (%s)", sqlite3_errstr(code), strerror(error));
}

static sqlite3_stmt *prepare(sql *db, const char *text)
{
    sqlite3_stmt *statement = NULL;

    for (size_t i = 0; i < db->statement_count; i++) {
        if (db->texts[i] == text)
            return db->statements[i];
    }
    if (db->statement_count == SQL_STATEMENT_LIMIT) {
        sql_fail(db, "too many prepared statements");
        return NULL;
    }
    check(db,
          sqlite3_prepare_v3(db->handle, text, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
    if (statement) {
        db->texts[db->statement_count] = text;
        db->statements[db->statement_count++] = statement;
    }
    return statement;
}

static int bind(sqlite3_stmt *statement, int index, const sql_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->number);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, index, value->bytes ? value->bytes : "",
                                   (sqlite3_uint64)value->number, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_bind(sql *db, const char *text, const sql_value *values)
{
    sqlite3_stmt *statement = db->failed ? NULL : prepare(db, text);

    for (int i = 0; statement && values[i].type != 0; i++)
        check(db, bind(statement, i + 1, &values[i]));
    return statement;
}

bool sql_next(sql *db, sqlite3_stmt *rows)
{
    if (!db->failed) {
        int code = sqlite3_step(rows);

        if (code == SQLITE_ROW)
            return true;
        if (code != SQLITE_DONE)
            check(db, code);
    }
    sqlite3_reset(rows);
    return false;
}

int64_t sql_first_number(sql *db, const char *text, const sql_value *values)
{
    sqlite3_stmt *rows = sql_bind(db, text, values);

    if (!sql_next(db, rows))
        return 0;
    int64_t number = sqlite3_column_int64(rows, 0);
    check(db, sqlite3_reset(rows));
    return number;
}

const void *sql_column_blob(sql *db, sqlite3_stmt *row, int column, size_t *size)
{
    const void *bytes = sqlite3_column_blob(row, column);

    if (!bytes && sqlite3_errcode(db->handle) == SQLITE_NOMEM)
        sql_fail(db, "out of memory");
    *size = bytes ? (size_t)sqlite3_column_bytes(row, column) : 0;
    return bytes;
}

id sql_column_id(sql *db, sqlite3_stmt *row, int column)
{
    id game = {0};
    size_t size;
    const void *bytes = sql_column_blob(db, row, column, &size);

    if (size == sizeof game.bytes)
        memcpy(game.bytes, bytes, size);
    else
        sql_fail(db, "a stored id is damaged");
    return game;
}

void sql_script(sql *db, const char *text)
{
    if (!db->failed)
        check(db, sqlite3_exec(db->handle, text, NULL, NULL, NULL));
}

void sql_begin_write(sql *db)
{
    if (sqlite3_get_autocommit(db->handle))
        sql_run(db, "BEGIN IMMEDIATE");
}

bool sql_end(sql *db)
{
    if (db->handle && !sqlite3_get_autocommit(db->handle))
        sql_run(db, "COMMIT");
    if (!db->failed)
        return true;
    /* This fails only where SQLite has rolled back already. */
    (void)sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    db->failed = false;
    return false;
}

void sql_open(sql *db, const char *path, int flags)
{
    *db = (sql){0};
    check(db, sqlite3_open_v2(path, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (!db->failed)
        check(db, sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS));
}

void sql_close(sql *db)
{
    while (db->statement_count > 0)
        sqlite3_finalize(db->statements[--db->statement_count]);
    sqlite3_close(db->handle);
    db->handle = NULL;
}
