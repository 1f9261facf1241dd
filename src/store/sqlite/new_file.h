/*
 * A database file that appears whole or not at all. It has no name until it is complete, so even
 * kill -9 leaves nothing. Where the file system cannot do that it is PATH.partial-XXXXXX meanwhile.
 */
#ifndef STORE_SQLITE_NEW_FILE_H
#define STORE_SQLITE_NEW_FILE_H

#include "sql/sql.h"

typedef struct new_file {
    const char *path;
    char alias[48]; /* its path on descriptor_vfs() */
    int descriptor;
    buffer partial_path;
    bool is_named;
} new_file;

/* Whether `path` is that database or one of the files beside it, by whatever name. */
bool new_file_would_replace(const char *path, const char *database);

/* Fails `db` if a server is using `path`. Clears away the partial files of earlier attempts. */
void new_file_open(new_file *file, sql *db, const char *path);

/*
 * Unless `db` has failed, durably puts the file in place of whatever has its path. If that is a
 * database that a server has used, it is kept as PATH.replaced.
 */
void new_file_close(new_file *file, sql *db);

#endif
