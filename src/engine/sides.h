/* The bounds of a board, whatever its mines. */
#ifndef ENGINE_SIDES_H
#define ENGINE_SIDES_H

#include <minesweeper/board.h>

static inline bool msi_are_sides(int rows, int cols)
{
    return rows >= 1 && rows <= MS_MAX_SIDE && cols >= 1 && cols <= MS_MAX_SIDE;
}

#endif
