/* A board given by its rows, columns and mines. */
#ifndef API_REQUEST_BOARD_SIZE_H
#define API_REQUEST_BOARD_SIZE_H

#include "api/request/arguments.h"

#define SIZE_FIELDS (WITH(ROWS) | WITH(COLS) | WITH(MINES))

bool board_size_read(const arguments *given, ms_size *size, problem *found);

#endif
