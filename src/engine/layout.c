#include <minesweeper/layout.h>

#include "engine/sides.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PROTECTED = 9
};

ms_error ms_layout_new(int rows, int cols, ms_layout **layout)
{
    if (!msi_are_sides(rows, cols))
        return MS_ERR_INVALID;

    ms_size size = {rows, cols, 0};
    ms_layout *made = calloc(1, sizeof *made + (size_t)ms_size_cells(size) * sizeof(bool));
    if (!made)
        return MS_ERR_MEMORY;
    made->size = size;
    made->is_mine = (bool *)(made + 1);
    *layout = made;
    return MS_OK;
}

void ms_layout_free(ms_layout *layout)
{
    free(layout);
}

/* Lists the cells that must stay free of mines, in ascending order, and returns their count. */
static int list_protected(ms_size size, ms_cell first, ms_first_dig protection,
                          int indexes[MAX_PROTECTED])
{
    int centre = ms_size_index(size, first);
    int around = 0;

    if (protection == MS_FIRST_DIG_OPENING)
        around = ms_size_neighbours(size, centre, indexes);
    if (size.mines > ms_size_cells(size) - around - 1)
        around = 0;

    int place = around;
    for (; place > 0 && indexes[place - 1] > centre; place--)
        indexes[place] = indexes[place - 1];
    indexes[place] = centre;
    return around + 1;
}

/* Floyd's sampling: a uniform choice of `count` among `total`, in exactly `count` draws. */
static void choose(bool *chosen, int count, int total, ms_random *random)
{
    for (int last = total - count; last < total; last++) {
        int pick = (int)ms_random_below(random, (uint32_t)last + 1);

        chosen[chosen[pick] ? last : pick] = true;
    }
}

ms_error ms_layout_scatter(ms_layout *layout, int mines, ms_cell first, ms_first_dig protection,
                           ms_random *random)
{
    ms_size size = {layout->size.rows, layout->size.cols, mines};

    if (!ms_size_is_valid(size) || !ms_size_contains(size, first) ||
        (protection != MS_FIRST_DIG_OPENING && protection != MS_FIRST_DIG_SAFE))
        return MS_ERR_INVALID;

    int spared[MAX_PROTECTED];
    int spared_count = list_protected(size, first, protection, spared);
    int room = ms_size_cells(size) - spared_count;

    /* Leave the last cells empty, then let each trade places with a protected one. */
    memset(layout->is_mine, 0, (size_t)ms_size_cells(size) * sizeof(bool));
    choose(layout->is_mine, mines, room, random);
    for (int i = 0; i < spared_count; i++) {
        layout->is_mine[room + i] = layout->is_mine[spared[i]];
        layout->is_mine[spared[i]] = false;
    }
    layout->size = size;
    return MS_OK;
}
