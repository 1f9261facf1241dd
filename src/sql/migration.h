/* Numbered schemas, and the one loop that leads a database of either kind through them. */
#ifndef SQL_MIGRATION_H
#define SQL_MIGRATION_H

#include "sql/sql.h"

enum {
    SQL_MIGRATION_LOCK = 1
};

/* Any of its parts may be NULL. The one for the database in hand runs first. */
typedef struct sql_step {
    const char *sqlite, *postgres, *common;
} sql_step;

/* Step N takes a database from schema N to schema N + 1; a blank one is at 0. */
typedef struct sql_schema {
    const sql_step *const *steps;
    int version;
} sql_schema;

/* Returns the database's schema, only reading. Fails if it is another program's, or too new. */
int sql_inspect(sql *db, const sql_schema *known);

/* Brings the database up to date, in a transaction that the caller ends. Returns its old schema. */
int sql_migrate(sql *db, const sql_schema *known);

#endif
