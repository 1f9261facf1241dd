/* A SQLite file, seen from outside the store. */
#ifndef TESTS_SUPPORT_SQLITE_FILE_H
#define TESTS_SUPPORT_SQLITE_FILE_H

#include <stdbool.h>
#include <stdint.h>

/* Runs statements, creating the file if need be. Returns the first number of the last row, or 0. */
int64_t sqlite_file_run(const char *path, const char *statements);

/* Fails the test unless SQLite finds the file sound, and the store's totals agree with its rows. */
void sqlite_file_check(const char *path);

/* The size of the file whose name is `path` and then `suffix`; -1 if there is none. */
int64_t sqlite_file_size(const char *path, const char *suffix);

#endif
