/* For a database that has lost rows. */
#ifndef TABLES_REBUILD_H
#define TABLES_REBUILD_H

#include "sql/sql.h"

/*
 * Works out again all that follows from other rows, in the caller's transaction. Returns how many
 * accounts it finds to be missing; all that was theirs is erased.
 */
int64_t rebuild_derived_data(sql *db);

#endif
