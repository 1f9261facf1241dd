/*
 * One connection to SQLite or to PostgreSQL, on which the same statements run.
 *
 * Failure is sticky, as in a buffer: after the first error every statement is skipped, and the
 * caller checks once, at sql_end(). That matters, because SQLite rolls a transaction back by itself
 * on a full disk, and later statements would otherwise commit one by one.
 *
 * The dialect is what both databases share: parameters ?1, ?2, ...; the types uuid, bigint, text,
 * boolean and bytea; ON CONFLICT, RETURNING, row values and partial indexes. A sum needs a cast to
 * bigint. Each driver rewords a few phrases, or drops those for the other, such as WITHOUT ROWID.
 */
#ifndef SQL_SQL_H
#define SQL_SQL_H

#include "base/buffer.h"
#include "base/failure.h"
#include "base/id.h"

/* How a transaction has fared. Only the last is an outage. */
typedef enum sql_state {
    SQL_OK,
    SQL_DECLINED,    /* nothing is wrong, but the caller has thought better of it */
    SQL_REJECTED,    /* its own constraint, time-out or deadlock */
    SQL_DAMAGED,     /* it met a page or a value that cannot be read, and would again */
    SQL_UNAVAILABLE, /* the disk, the memory or the connection */
} sql_state;

typedef struct sql {
    const struct sql_driver *driver;
    void *handle; /* the driver's */
    sql_state state;
    failure why;       /* of the latest failure; it never holds a password */
    buffer statements; /* those prepared so far */
} sql;

typedef enum sql_type {
    SQL_TYPE_NONE, /* ends a list */
    SQL_TYPE_INT,
    SQL_TYPE_BOOL,
    SQL_TYPE_TEXT,
    SQL_TYPE_BYTES,
    SQL_TYPE_ID,
    SQL_TYPE_ARRAY, /* PostgreSQL alone: an array in binary form, which the statement casts */
} sql_type;

/*
 * What a uuid is declared as on SQLite, which takes a column for numeric unless its type has a word
 * such as "blob", and would read a whole table of blobs, `games` for one, to match such a column.
 */
#define SQL_SQLITE_ID_TYPE "uuid_blob"

typedef struct sql_value {
    sql_type type;
    bool is_null;
    int64_t number; /* or the size of `bytes` */
    const void *bytes;
} sql_value;

#define SQL_INT(value) ((sql_value){.type = SQL_TYPE_INT, .number = (int64_t)(value)})
#define SQL_BOOL(value) ((sql_value){.type = SQL_TYPE_BOOL, .number = (bool)(value)})
#define SQL_BYTES(data, size)                                                                      \
    ((sql_value){.type = SQL_TYPE_BYTES, .number = (int64_t)(size), .bytes = (data)})

/* For these two, NULL gives SQL's NULL. */
#define SQL_TEXT(text) sql_text_value(text)
#define SQL_ID(value) sql_id_value(value)

static inline sql_value sql_text_value(const char *text)
{
    return (sql_value){SQL_TYPE_TEXT, !text, text ? (int64_t)strlen(text) : 0, text};
}

static inline sql_value sql_id_value(const id *value)
{
    return (sql_value){SQL_TYPE_ID, !value, sizeof(id), value};
}

/* In place of a correlated EXISTS, which PostgreSQL may answer by reading a whole table. */
#define SQL_HAS_ROW(from) "((SELECT 1 FROM " from " LIMIT 1) IS NOT NULL)"

/* The result of a statement, read a row at a time. */
typedef struct sql_rows {
    sql *db;
    void *cursor; /* the driver's; NULL once there are no more */
    int row;
    int64_t changed; /* the rows that it inserted, updated or deleted, once all are read */
} sql_rows;

/*
 * Each takes a connection, a statement that is a string constant, and the values of ?1, ?2, ...
 * The statement is prepared on first use, so each value must always be of the same type.
 */
#define sql_query(db, ...) SQL_WITH_END(sql_query_with, db, __VA_ARGS__, {0})
#define sql_run(db, ...) SQL_WITH_END(sql_run_with, db, __VA_ARGS__, {0})
#define sql_number(db, ...) SQL_WITH_END(sql_number_with, db, __VA_ARGS__, {0})
#define SQL_WITH_END(function, db, text, ...) function(db, text, (sql_value[]){__VA_ARGS__})

/* What the values point to must last until the rows have been read. */
sql_rows sql_query_with(sql *db, const char *text, const sql_value *values);

/* Returns how many rows it inserted, updated or deleted. */
int64_t sql_run_with(sql *db, const char *text, const sql_value *values);

/* Returns the first column of the first row, or 0. */
int64_t sql_number_with(sql *db, const char *text, const sql_value *values);

/* Steps to the next row. A caller that leaves before it returns false calls sql_stop(). */
bool sql_next(sql_rows *rows);
void sql_stop(sql_rows *rows);

/* Stops after the one row that was wanted. Returns whether what was read from it is sound. */
bool sql_finish(sql_rows *rows);

/* A column of the row in hand. Its bytes last until the next step. */
sql_value sql_column(sql_rows *rows, int column, sql_type type);

/* These read NULL as 0, an id of zeros and an empty text. */
int64_t sql_int(sql_rows *rows, int column);
id sql_id(sql_rows *rows, int column);
void sql_text(sql_rows *rows, int column, char *text, size_t capacity);
void sql_add_bytes(sql_rows *rows, int column, buffer *out);

/* These two read rows that begin with an id: the first, if there is one; or all, into an array. */
bool sql_first_id(sql_rows rows, id *found);
int sql_add_ids(sql_rows rows, buffer *ids);

/* Runs statements that are not worth keeping prepared. */
void sql_script(sql *db, const char *text);

/* For after a statement that was no constant: its address may come to hold another. */
void sql_forget_statements(sql *db);

/* Each opens a transaction, unless one is open. One that reads sees a single moment. */
void sql_begin_write(sql *db);
void sql_begin_read(sql *db);

/* Waits until no other transaction holds this lock, and holds it until the end of this one. */
void sql_lock(sql *db, int lock);

/* Fails for a reason of the caller's, unless it has failed already. */
void sql_fail(sql *db, sql_state state, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fails if the buffer ran out of memory. */
void sql_check_buffer(sql *db, const buffer *filled);

/* The same, and returns what buffer_text() does. */
const char *sql_checked_text(sql *db, buffer *filled);

/*
 * Commits the open transaction, if any. After a failure it rolls back instead, and leaves the cause
 * in `db->why`. Either way the connection can be used again.
 */
sql_state sql_end(sql *db);

/* Does nothing to a zeroed connection. */
void sql_close(sql *db);

#endif
