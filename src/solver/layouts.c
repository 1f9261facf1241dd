#include "solver/layouts.h"

#include "solver/deduce.h"

typedef struct choice {
    msi_moment before;
    int cell;
} choice;

/* Cells that touch a number come first, since choosing them is what meets contradictions. */
static void list_cells(const msi_position *position, msi_layouts *layouts)
{
    layouts->cell_count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int spot = 0; spot < position->spot_count; spot++)
            if (position->squares[spot].state == MSI_UNKNOWN &&
                (msi_position_numbers_around(position, spot) != 0) == (pass == 0))
                layouts->spots[layouts->cell_count++] = spot;
}

static bool suppose(msi_position *position, int spot, msi_state state)
{
    msi_position_settle(position, spot, state);
    return msi_deduce_singles(position) && position->mines_left >= 0 &&
           position->mines_left <= position->unknown_count;
}

static uint64_t read_mines(const msi_position *position, const msi_layouts *layouts)
{
    uint64_t mines = 0;

    for (int i = 0; i < layouts->cell_count; i++)
        mines |= (uint64_t)(position->squares[layouts->spots[i]].state == MSI_MINE) << i;
    return mines;
}

/* Backtracks: supposes a mine in each cell in turn, and comes back later to suppose none. */
static bool search(msi_position *position, int most, msi_layouts *layouts)
{
    choice pending[MSI_LAYOUTS_MAX_CELLS];
    int depth = 0;
    int cell = 0;
    bool fits = true;

    while (position->work->steps >= 0) {
        if (fits && position->unknown_count > 0) {
            while (position->squares[layouts->spots[cell]].state != MSI_UNKNOWN)
                cell++;
            pending[depth++] = (choice){msi_position_now(position), cell};
            fits = suppose(position, layouts->spots[cell], MSI_MINE);
            continue;
        }
        if (fits && layouts->count == most)
            return false;
        if (fits)
            layouts->mines[layouts->count++] = read_mines(position, layouts);
        if (depth == 0)
            return true;
        msi_position_undo(position, pending[--depth].before);
        cell = pending[depth].cell;
        fits = suppose(position, layouts->spots[cell], MSI_SAFE);
    }
    return false;
}

ms_error msi_layouts_list(msi_position *position, int most, msi_layouts *layouts)
{
    if (position->unknown_count > MSI_LAYOUTS_MAX_CELLS)
        return MS_ERR_TOO_COMPLEX;
    layouts->count = 0;
    layouts->mines = msi_work_take(position->work, most, sizeof *layouts->mines);
    if (!layouts->mines)
        return position->work->refusal;
    list_cells(position, layouts);

    msi_moment start = msi_position_now(position);
    bool finished = search(position, most, layouts);
    msi_position_undo(position, start);
    return finished ? MS_OK : MS_ERR_TOO_COMPLEX;
}
