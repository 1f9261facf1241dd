#include "sql/sqlite.h"

#include "sql/driver.h"

#include <stdio.h>

enum {
    APPLICATION_ID = 0x4d696e65, /* "Mine" */
    BUSY_TIMEOUT_MS = 2000       /* for a lock held by a backup or by an operator's sqlite3 shell */
};

static sql_state state_after(int code)
{
    switch (code) {
    case SQLITE_CORRUPT:
        return SQL_DAMAGED;
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_RANGE:
    case SQLITE_TOOBIG:
        return SQL_REJECTED;
    default:
        return SQL_UNAVAILABLE;
    }
}

static void check(sql *db, int code)
{
    if (code == SQLITE_OK)
        return;

    int error = sqlite3_system_errno(db->handle);
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && error != 0)
        sql_fail(db, SQL_UNAVAILABLE, "%s (%s)", sqlite3_errstr(code), strerror(error));
    else
        sql_fail(db, state_after(code), "%s", sqlite3_errmsg(db->handle));
}

static void *prepare(sql *db, const char *text, const sql_value *values)
{
    sqlite3_stmt *statement = NULL;

    (void)values;
    check(db,
          sqlite3_prepare_v3(db->handle, text, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
    return statement;
}

static void forget(sql *db, void *statement)
{
    (void)db;
    sqlite3_finalize(statement);
}

static int bind(sqlite3_stmt *statement, int index, const sql_value *value)
{
    const void *bytes = value->bytes ? value->bytes : "";
    sqlite3_uint64 size = (sqlite3_uint64)value->number;

    if (value->is_null)
        return sqlite3_bind_null(statement, index);
    if (value->type == SQL_TYPE_INT || value->type == SQL_TYPE_BOOL)
        return sqlite3_bind_int64(statement, index, value->number);
    if (value->type == SQL_TYPE_TEXT)
        return sqlite3_bind_text64(statement, index, bytes, size, SQLITE_STATIC, SQLITE_UTF8);
    return sqlite3_bind_blob64(statement, index, bytes, size, SQLITE_STATIC);
}

/* Values past the last that the statement names are passed over, as they are by PostgreSQL. */
static void start(sql_rows *rows, void *statement, const sql_value *values)
{
    int count = sqlite3_bind_parameter_count(statement);

    for (int i = 0; i < count && values[i].type != SQL_TYPE_NONE; i++)
        check(rows->db, bind(statement, i + 1, &values[i]));
    rows->cursor = statement;
}

static bool next(sql_rows *rows)
{
    int code = sqlite3_step(rows->cursor);

    if (code == SQLITE_DONE)
        rows->changed = sqlite3_changes(rows->db->handle);
    else if (code != SQLITE_ROW)
        check(rows->db, code);
    return code == SQLITE_ROW;
}

static void stop(sql_rows *rows)
{
    check(rows->db, sqlite3_reset(rows->cursor));
}

static sql_value column(sql_rows *rows, int index, sql_type type)
{
    sqlite3_stmt *row = rows->cursor;
    sql_value value = {.type = type, .is_null = sqlite3_column_type(row, index) == SQLITE_NULL};

    if (type == SQL_TYPE_INT || type == SQL_TYPE_BOOL) {
        value.number = sqlite3_column_int64(row, index);
        return value;
    }
    value.bytes = sqlite3_column_blob(row, index);
    if (value.bytes)
        value.number = sqlite3_column_bytes(row, index);
    else if (sqlite3_errcode(rows->db->handle) == SQLITE_NOMEM)
        check(rows->db, SQLITE_NOMEM);
    return value;
}

static void script(sql *db, const char *text)
{
    check(db, sqlite3_exec(db->handle, text, NULL, NULL, NULL));
}

static void begin(sql *db, bool writes)
{
    if (sqlite3_get_autocommit(db->handle))
        sql_run(db, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

/* A transaction that writes has the whole file to itself. */
static void lock(sql *db, int number)
{
    (void)db;
    (void)number;
}

static void end(sql *db)
{
    if (!sqlite3_get_autocommit(db->handle))
        sql_run(db, "COMMIT");
    /* This fails only where SQLite has rolled back already. */
    if (!sqlite3_get_autocommit(db->handle))
        (void)sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
}

static int read_version(sql *db)
{
    int64_t owner = sql_number(db, "PRAGMA application_id");
    int version = (int)sql_number(db, "PRAGMA user_version");
    bool is_blank = owner == 0 && version == 0 && !sql_number(db, "SELECT 1 FROM sqlite_master");

    if (!is_blank && (owner != APPLICATION_ID || version < 1))
        sql_fail(db, SQL_REJECTED, "it is another program's database");
    return version;
}

static void write_version(sql *db, int version)
{
    char stamp[96];

    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, version);
    sql_script(db, stamp);
}

static void close_file(sql *db)
{
    sql_forget_statements(db);
    sqlite3_close(db->handle);
}

static const sql_rewording rewordings[] = {
    {" FOR UPDATE", ""},
    {" SKIP LOCKED", ""},
    {" INCLUDE (", ""},
    {" COLLATE \"C\"", ""},
    {" uuid", " " SQL_SQLITE_ID_TYPE},
    {0},
};

const sql_driver sql_sqlite_driver = {
    .parameter_sign = '?',
    .rewordings = rewordings,
    .prepare = prepare,
    .start = start,
    .next = next,
    .column = column,
    .script = script,
    .begin = begin,
    .lock = lock,
    .read_version = read_version,
    .write_version = write_version,
    .stop = stop,
    .forget = forget,
    .end = end,
    .close = close_file,
};

void sql_open_sqlite_on(sql *db, const char *path, int flags, const char *vfs)
{
    sqlite3 *handle = NULL;
    int code = sqlite3_open_v2(path, &handle, flags | SQLITE_OPEN_NOMUTEX, vfs);

    *db = (sql){.driver = &sql_sqlite_driver, .handle = handle};
    check(db, code);
    if (!db->state)
        check(db, sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS));
}

bool sql_sqlite_has_column(sql *db, const char *table, const char *column)
{
    return sql_number(db, "SELECT 1 FROM pragma_table_info(?1) WHERE name = ?2", SQL_TEXT(table),
                      SQL_TEXT(column));
}

const char *sql_sqlite_path(const sql *db)
{
    const char *path = sqlite3_db_filename(db->handle, "main");

    return path && *path ? path : NULL;
}
