/* The driver's connection to a PostgreSQL server: opening it, and waiting on it. */
#ifndef SQL_POSTGRES_LINK_H
#define SQL_POSTGRES_LINK_H

#include "sql/driver.h"
#include "sql/postgres.h"

typedef struct postgres_link {
    PGconn *connection;
    sql_patience patience;
    unsigned statements_named;
} postgres_link;

extern const sql_driver sql_postgres_driver;

/* Returns the last result of what libpq was just given, for the caller to clear; or NULL. */
PGresult *postgres_link_collect(sql *db, int was_sent);

#endif
