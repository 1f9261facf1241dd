/* Consistent copies of a database that may be in use. */
#ifndef STORE_SQLITE_FILE_COPY_H
#define STORE_SQLITE_FILE_COPY_H

#include "sql/sql.h"

/* Replaces the file `path` with a copy, atomically and durably; a failure leaves it as it was. */
void file_copy_write(sql *db, const char *path);

#endif
