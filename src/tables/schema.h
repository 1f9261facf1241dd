/* The tables, as the steps that lead to them. docs/storage.md explains the columns. */
#ifndef TABLES_SCHEMA_H
#define TABLES_SCHEMA_H

#include "sql/migration.h"

extern const sql_step schema_1, schema_2;
extern const sql_schema current_schema;

/* The tables that are the same in both databases, ending with NULL: all but the game log's. */
extern const char *const portable_tables[];

#endif
