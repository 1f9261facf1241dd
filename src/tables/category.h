/* What times are compared within: a named difficulty, with or without guessing. */
#ifndef TABLES_CATEGORY_H
#define TABLES_CATEGORY_H

#include "sql/sql.h"

#include <minesweeper/difficulty.h>

typedef struct category {
    const ms_difficulty *difficulty;
    bool no_guess;
} category;

/* Steps through them all, from 0; false past the last. */
bool category_at(size_t index, category *found);

/* The index for which category_at() gives it, or -1. */
int category_index(category wanted);

/*
 * Reads a row's difficulty, and no_guess from the column after it. The difficulty is NULL for a
 * custom board, and for a name that is damaged or a later release's.
 */
category category_read(sql_rows *row, int column);

/* Whoever adds to a category's lists, or takes from them, holds its lock. */
void category_lock(sql *db, category locked);
void category_lock_all(sql *db);

/* The values of two parameters: difficulty and no_guess. */
#define SQL_CATEGORY(of) SQL_TEXT((of).difficulty->name), SQL_BOOL((of).no_guess)

#endif
