/* Cells, sizes, and the board as the player sees it. */
#ifndef MINESWEEPER_BOARD_H
#define MINESWEEPER_BOARD_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MS_MAX_SIDE 255

/* Counted from 0 at the top left. In an array of cells, its index is row * cols + col. */
typedef struct ms_cell {
    int row, col;
} ms_cell;

typedef struct ms_size {
    int rows, cols, mines;
} ms_size;

/* What a cell shows, besides '0' to '8' once it is opened. */
enum {
    MS_SHOW_HIDDEN = '#',
    MS_SHOW_FLAG = 'F',
    MS_SHOW_QUESTION = '?',
    MS_SHOW_HIT_MINE = 'X', /* these three only after a loss */
    MS_SHOW_MINE = '*',
    MS_SHOW_WRONG_FLAG = '!',
};

/* All that the player knows. It holds no mines, so whatever works from it cannot cheat. */
typedef struct ms_view {
    ms_size size;
    const char *cells; /* rows * cols characters, row by row, with no terminator */
} ms_view;

/* Whether the sides are 1 to MS_MAX_SIDE, with at least one mine and one safe cell. */
bool ms_size_is_valid(ms_size size);

static inline bool ms_size_equals(ms_size a, ms_size b)
{
    return a.rows == b.rows && a.cols == b.cols && a.mines == b.mines;
}

static inline int ms_size_cells(ms_size size)
{
    return size.rows * size.cols;
}

static inline bool ms_size_contains(ms_size size, ms_cell cell)
{
    return cell.row >= 0 && cell.row < size.rows && cell.col >= 0 && cell.col < size.cols;
}

static inline int ms_size_index(ms_size size, ms_cell cell)
{
    return cell.row * size.cols + cell.col;
}

static inline ms_cell ms_size_cell(ms_size size, int index)
{
    ms_cell cell = {index / size.cols, index % size.cols};

    return cell;
}

static inline bool ms_shows_number(char shown)
{
    return shown >= '0' && shown <= '8';
}

/* Writes the indexes of the cells around `index`, in ascending order, and returns their count. */
int ms_size_neighbours(ms_size size, int index, int neighbours[8]);

#ifdef __cplusplus
}
#endif

#endif
