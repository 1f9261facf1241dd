/* A database file, held by one server at a time. */
#ifndef STORE_SQLITE_FILE_H
#define STORE_SQLITE_FILE_H

#include "sql/migration.h"
#include "sql/sqlite.h"

typedef struct database_file {
    sql db;
    int lock; /* a descriptor, or -1 */
} database_file;

/*
 * Opens and locks a database; nothing is written until it is known to be ours and free.
 * A failure is left in `file->db`, and the file needs closing either way.
 */
void database_file_open(database_file *file, const char *location, bool create);
void database_file_close(database_file *file);

/* Opens a database that a server may be using, and returns its schema. It always needs closing. */
int database_file_open_unlocked(sql *db, const char *location);

/*
 * Opens a database that may be damaged or in use, to read it as it is at this moment. Returns its
 * schema. It needs closing even after a failure.
 */
int database_file_examine(sql *db, const char *location);

/* Lists each game's number and id without reading its row. */
#define GAMES_FROM_INDEX "SELECT number, id FROM games INDEXED BY sqlite_autoindex_games_1"

/* As sql_migrate(), but an older database is first copied to FILE.schema-N. */
void database_file_migrate(database_file *file, const sql_schema *known);

/* What a message about a failure ends with; often nothing. */
const char *database_file_advice(sql_state ended);

#endif
