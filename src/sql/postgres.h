/* The PostgreSQL driver. Nothing on its connections waits for longer than a time-out. */
#ifndef SQL_POSTGRES_H
#define SQL_POSTGRES_H

#include "sql/sql.h"

#include <libpq-fe.h>

typedef enum sql_patience {
    SQL_PROMPT,  /* 1 s for a lock, and 5 s for a statement */
    SQL_PATIENT, /* for migrations and copies, whose statements may take an hour */
} sql_patience;

/*
 * Connects a zeroed or closed connection, or one whose server has hung up; it leaves any other as
 * it is. It can fail like a statement. sql_end() closes a connection that is unavailable.
 */
void sql_connect_postgres(sql *db, const char *url, sql_patience patience);

/* NULL while it is closed. */
PGconn *sql_postgres_handle(const sql *db);

/* Reads what has arrived, without waiting. */
void sql_postgres_receive(sql *db);

/* PostgreSQL's number for a type. */
Oid sql_postgres_type(sql_type type);

/* Adds a value in binary form. */
void sql_postgres_encode(buffer *out, const sql_value *value);

#endif
