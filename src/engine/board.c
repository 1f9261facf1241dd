#include <minesweeper/board.h>

#include "engine/sides.h"

bool ms_size_is_valid(ms_size size)
{
    return msi_are_sides(size.rows, size.cols) && size.mines >= 1 &&
           size.mines < ms_size_cells(size);
}

int ms_size_neighbours(ms_size size, int index, int neighbours[8])
{
    ms_cell cell = ms_size_cell(size, index);
    bool left = cell.col > 0;
    bool right = cell.col < size.cols - 1;
    int count = 0;

    if (cell.row > 0) {
        int above = index - size.cols;

        if (left)
            neighbours[count++] = above - 1;
        neighbours[count++] = above;
        if (right)
            neighbours[count++] = above + 1;
    }
    if (left)
        neighbours[count++] = index - 1;
    if (right)
        neighbours[count++] = index + 1;
    if (cell.row < size.rows - 1) {
        int below = index + size.cols;

        if (left)
            neighbours[count++] = below - 1;
        neighbours[count++] = below;
        if (right)
            neighbours[count++] = below + 1;
    }
    return count;
}
