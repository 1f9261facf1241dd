/* A database file, held by one server at a time. */
#ifndef STORE_SQLITE_FILE_H
#define STORE_SQLITE_FILE_H

#include "store/sqlite/sql.h"

typedef struct database_file {
    sql db;
    int lock; /* a descriptor, or -1 */
} database_file;

/*
 * Opens, locks and migrates a database; nothing is written until it is known to be ours and free.
 * A failure is left in `file->db`, and the file needs closing either way.
 */
void database_file_open(database_file *file, const char *location, bool create);
void database_file_close(database_file *file);

/* Where the database really is, or NULL for one in memory. */
const char *database_file_path(const database_file *file);

/* `location` as a message may show it: a URL can hold a password. */
const char *database_file_label(const char *location);

#endif
