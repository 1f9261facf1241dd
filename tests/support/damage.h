/* Damaging a SQLite file that is closed, and running the commands that deal with that. */
#ifndef TESTS_SUPPORT_DAMAGE_H
#define TESTS_SUPPORT_DAMAGE_H

#include "support/daemon.h"

#include <stdint.h>

enum {
    DAMAGE_PAGE_SIZE = 4096
};

typedef enum table_page {
    FIRST_LEAF,
    MIDDLE_LEAF,
    LAST_LEAF,
    ROOT_PAGE,
} table_page;

/* The number, from 1, of a page of a table or an index, and how many rows a leaf has. */
int64_t damage_find_page(const char *path, const char *table, table_page which);
int damage_count_rows(const char *path, int64_t page);

void damage_zero_page(const char *path, int64_t page);

/* Makes a leaf seem to hold only its first row. What is left of it reads without an error. */
void damage_row_count(const char *path, int64_t page);

/* Replaces each copy of `text` in the file with as many bytes of `by`. */
void damage_text(const char *path, const char *text, const char *by);

/* Changes the byte at `offset` in the entries of one of the journal's rows, counted from 0. */
void damage_journal_byte(const char *path, int row, int offset);

/* Runs a command on a database, and fails the test unless it has that status. For freeing. */
process *damage_run(const char *db, int status, const char *const *args);

/* Runs, in the daemon's folder, the first shell block under a heading of docs/storage.md. */
void damage_follow_manual(const test_daemon *server, const char *heading);

#endif
