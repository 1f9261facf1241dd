/* Consistent copies of a database that may be in use. */
#ifndef STORE_SQLITE_SNAPSHOT_H
#define STORE_SQLITE_SNAPSHOT_H

#include "store/sqlite/sql.h"

/* Replaces the file `path` with a copy, atomically and durably; a failure leaves it as it was. */
void snapshot_write(sql *db, const char *path);

#endif
