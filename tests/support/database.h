/* A new database: a SQLite file or, when $MINESWEEPER_TEST_POSTGRES holds a URL, one in there. */
#ifndef TESTS_SUPPORT_DATABASE_H
#define TESTS_SUPPORT_DATABASE_H

#include "support/scratch.h"

#include <stdbool.h>

/* Writes what --db takes. `folder` is a scratch folder that holds no other database. */
void database_create(const char *folder, char db[SCRATCH_PATH_SIZE]);
void database_drop(const char *db);

bool database_is_postgres(const char *db);

#endif
