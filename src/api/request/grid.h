/* A field that holds a board as a list of row strings. */
#ifndef API_REQUEST_GRID_H
#define API_REQUEST_GRID_H

#include "api/request/arguments.h"

#include <minesweeper/board.h>

/*
 * Adds the cells to `cells`, row by row, and sets the sides of `size`. Every row must be as long as
 * the first, and made of the characters in `allowed`.
 */
bool grid_read(const arguments *given, field which, const char *allowed, ms_size *size,
               buffer *cells, problem *found);

#endif
