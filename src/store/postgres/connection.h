/*
 * One connection to PostgreSQL, on which nothing waits for longer than its time-out.
 *
 * Failure is sticky, as in a buffer: after the first error every statement is skipped, and the
 * caller checks once, at pg_end(). Statements are prepared on first use.
 */
#ifndef STORE_POSTGRES_CONNECTION_H
#define STORE_POSTGRES_CONNECTION_H

#include "base/failure.h"
#include "store/postgres/columns.h"

#include <libpq-fe.h>

enum {
    PG_STATEMENT_LIMIT = 32
};

/* Set `url`, and zero the rest. */
typedef struct pg {
    const char *url;
    bool patient; /* for migrations and copies, whose statements may take an hour */
    PGconn *handle;
    PGresult *result; /* of the latest statement */
    bool failed;
    failure why; /* of the latest failure; it never holds the password */
    size_t statement_count;
    const char *texts[PG_STATEMENT_LIMIT];
} pg;

/* Connects, unless it is connected and the server has not hung up meanwhile. */
void pg_connect(pg *db);
void pg_disconnect(pg *db);

/*
 * Runs a statement, a string constant, with the values of $1, $2, ..., each of which it casts to
 * its type. Returns the number of rows in its result.
 */
#define pg_query(db, ...) PG_WITH_END(db, __VA_ARGS__, {0})
#define PG_WITH_END(db, text, ...) pg_query_values(db, text, (pg_value[]){__VA_ARGS__})
int pg_query_values(pg *db, const char *text, const pg_value *values);

/* The same with a table's columns as the values. Does nothing if it is empty; empties it. */
int pg_query_columns(pg *db, const char *text, pg_columns *table);

/* Runs statements that are not worth keeping prepared. */
void pg_script(pg *db, const char *text);

/* These read the latest result. After a failure a number is 0. */
int64_t pg_number(const pg *db, int row, int column);
id pg_id(const pg *db, int row, int column);

/* Fails for a reason of the caller's. */
void pg_fail(pg *db, const char *cause);

/* Opens a transaction, unless one is open. */
void pg_begin(pg *db);

/*
 * Commits the open transaction, if any. After a failure it disconnects instead, returns false with
 * the cause in `db->why`, and is ready to connect again.
 */
bool pg_end(pg *db);

/* Reads what has arrived, without waiting. */
void pg_receive(pg *db);

#endif
