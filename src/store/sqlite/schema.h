/* The tables, and the numbered steps that lead to them. */
#ifndef STORE_SQLITE_SCHEMA_H
#define STORE_SQLITE_SCHEMA_H

#include "store/sqlite/sql.h"

/* Step N takes a database from schema N to schema N + 1; an empty one is at 0. */
typedef struct schema {
    const char *const *steps;
    int version;
} schema;

extern const schema current_schema;

/* Returns the database's schema, only reading. Fails if it is another program's, or too new. */
int schema_inspect(sql *db, const schema *known);

/* Brings the database up to date in one transaction, first copying it to FILE.schema-N. */
void schema_migrate(sql *db, const schema *known);

#endif
