/* Library games for tests. A board is written as its rows with spaces between: "*.. ...". */
#ifndef TESTS_SUPPORT_BOARDS_H
#define TESTS_SUPPORT_BOARDS_H

#include "support/suite.h"

#include <minesweeper/minesweeper.h>

#define assert_ok(call) ck_assert_int_eq(call, MS_OK)
#define assert_shows(game, rows) ck_assert_str_eq(board_shown(game), rows)
#define assert_mines(layout, rows) ck_assert_str_eq(board_mines(layout), rows)

/* The caller frees what these return. */
ms_layout *board_layout(const char *rows);
ms_game *board_game(const char *rows);
ms_game *board_start(ms_setup setup);

/* A laid game of up to 12 by 12, of any density. */
ms_game *board_random_game(ms_random *random);

/* The rows as text, valid until the next call of either. */
const char *board_shown(const ms_game *game);
const char *board_mines(const ms_layout *layout);

/* An ms_writer that adds to a `buffer`. */
bool board_collect(void *out, const void *bytes, size_t size);

ms_key board_key(int seed);
ms_random board_generator(int seed);

/* A move of any kind that the laid game accepts, mostly harmless, and later than the last. */
ms_move board_random_move(const ms_game *game, ms_random *random);

#endif
