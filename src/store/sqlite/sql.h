/*
 * One SQLite connection, with its statements prepared on first use.
 *
 * Failure is sticky, as in a buffer: after the first error every statement is skipped, and the
 * caller checks once, at sql_end(). That matters here, because SQLite rolls a transaction back by
 * itself on a full disk, and later statements would otherwise commit one by one.
 */
#ifndef STORE_SQLITE_SQL_H
#define STORE_SQLITE_SQL_H

#include "base/failure.h"
#include "base/id.h"

#include <sqlite3.h>

enum {
    SQL_STATEMENT_LIMIT = 64 /* twice what a database in memory, on one connection, can need */
};

typedef struct sql {
    sqlite3 *handle;
    bool failed;
    failure why; /* of the latest failure */
    size_t statement_count;
    const char *texts[SQL_STATEMENT_LIMIT];
    sqlite3_stmt *statements[SQL_STATEMENT_LIMIT];
} sql;

typedef struct sql_value {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB; 0 ends a list */
    int64_t number;
    const void *bytes;
} sql_value;

#define SQL_INT(value) ((sql_value){SQLITE_INTEGER, (int64_t)(value), NULL})
#define SQL_TEXT(text) ((sql_value){SQLITE_TEXT, -1, (text)}) /* NULL gives SQL's NULL */
#define SQL_BLOB(bytes, size) ((sql_value){SQLITE_BLOB, (int64_t)(size), (bytes)})
#define SQL_ID(game) SQL_BLOB((game)->bytes, sizeof(id))

/* Each takes a connection, a statement that is a string constant, and the values of ?1, ?2, ... */
#define sql_query(db, ...) SQL_WITH_END(sql_bind, db, __VA_ARGS__, {0})       /* for sql_next() */
#define sql_run(db, ...) SQL_WITH_END(sql_first_number, db, __VA_ARGS__, {0}) /* for its effect */
#define sql_number sql_run /* for the first column of its first row, or 0 */
#define SQL_WITH_END(function, db, text, ...) function(db, text, (sql_value[]){__VA_ARGS__})

sqlite3_stmt *sql_bind(sql *db, const char *text, const sql_value *values);
int64_t sql_first_number(sql *db, const char *text, const sql_value *values);

/* Steps to the next row. A caller that stops before it returns false calls sqlite3_reset(). */
bool sql_next(sql *db, sqlite3_stmt *rows);

id sql_column_id(sql *db, sqlite3_stmt *row, int column);

/* The bytes of a column, valid until the next step. */
const void *sql_column_blob(sql *db, sqlite3_stmt *row, int column, size_t *size);

/* Runs statements that are not worth keeping prepared. */
void sql_script(sql *db, const char *text);

/* Fails for a reason of the caller's. */
void sql_fail(sql *db, const char *cause);

void sql_begin_write(sql *db);

/*
 * Commits the open transaction, if any. After a failure it rolls back instead, returns false with
 * the cause in `db->why`, and leaves the connection usable again.
 */
bool sql_end(sql *db);

/* `flags` as for sqlite3_open_v2(). Opening can fail like any statement. */
void sql_open(sql *db, const char *path, int flags);
void sql_close(sql *db);

#endif
