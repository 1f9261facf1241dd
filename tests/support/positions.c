#include "support/positions.h"

#include <stdlib.h>

ms_game *seeded_game(ms_size size, bool no_guess, int seed)
{
    return board_start((ms_setup){.size = size, .no_guess = no_guess, .key = board_key(seed)});
}

static uint64_t around(ms_size size, int index)
{
    int neighbours[8];
    uint64_t cells = 0;

    for (int i = ms_size_neighbours(size, index, neighbours); i-- > 0;)
        cells |= (uint64_t)1 << neighbours[i];
    return cells;
}

int mines_around(ms_size size, uint64_t mines, int index)
{
    return __builtin_popcountll(mines & around(size, index));
}

small_position random_small_position(ms_random *random)
{
    small_position position = {
        .size = {1 + (int)ms_random_below(random, 6), 2 + (int)ms_random_below(random, 5), 0}};
    int cells = ms_size_cells(position.size);
    uint64_t hidden = 0;
    uint64_t mines = 0;

    /* A random walk, so that hidden cells cluster as they do in play. */
    for (int step = 0, at = 0; step < 20 && __builtin_popcountll(hidden) < SMALL_MAX_HIDDEN;
         step++) {
        int neighbours[8];
        int count = ms_size_neighbours(position.size, at, neighbours);

        at = step % 7 == 0 ? (int)ms_random_below(random, (uint32_t)cells)
                           : neighbours[ms_random_below(random, (uint32_t)count)];
        hidden |= (uint64_t)1 << at;
    }
    for (int i = 0; i < cells; i++)
        if (hidden >> i & 1 && ms_random_below(random, 5) < 2)
            mines |= (uint64_t)1 << i;
    position.size.mines = __builtin_popcountll(mines);
    for (int i = 0; i < cells; i++)
        position.cells[i] =
            (char)(hidden >> i & 1 ? MS_SHOW_HIDDEN : '0' + mines_around(position.size, mines, i));
    return position;
}

small_position small_position_of(int mines, const char *const *rows)
{
    small_position position = {.size = {0, (int)strlen(rows[0]), mines}};

    for (; *rows; rows++) {
        int start = position.size.rows++ * position.size.cols;

        require(ms_size_cells(position.size) <= SMALL_MAX_CELLS, "the position is not small");
        memcpy(&position.cells[start], *rows, (size_t)position.size.cols);
    }
    return position;
}

ms_view small_view(const small_position *position)
{
    return (ms_view){position->size, position->cells};
}

static uint64_t unopened(const small_position *position)
{
    uint64_t cells = 0;

    for (int i = 0; i < ms_size_cells(position->size); i++)
        if (!ms_shows_number(position->cells[i]) && position->cells[i] != SHOW_BLANK)
            cells |= (uint64_t)1 << i;
    return cells;
}

void list_layouts(const small_position *position, layout_list *layouts)
{
    int cells = ms_size_cells(position->size);
    int total = position->size.mines;
    uint64_t hidden = unopened(position);
    uint64_t mines = 0;

    require(__builtin_popcountll(hidden) <= SMALL_MAX_HIDDEN, "too many cells for brute force");
    layouts->count = 0;
    do {
        if (total == ANY_TOTAL || __builtin_popcountll(mines) == total)
            layouts->mines[layouts->count++] = mines;
        mines = (mines - hidden) & hidden; /* the next subset */
    } while (mines);

    for (int i = 0; i < cells; i++) {
        uint64_t ring = around(position->size, i);
        int kept = 0;

        if (!ms_shows_number(position->cells[i]))
            continue;
        for (int j = 0; j < layouts->count; j++)
            if (__builtin_popcountll(layouts->mines[j] & ring) == position->cells[i] - '0')
                layouts->mines[kept++] = layouts->mines[j];
        layouts->count = kept;
    }
}

uint64_t surely_safe(const small_position *position)
{
    uint64_t safe = unopened(position);
    layout_list layouts;

    list_layouts(position, &layouts);
    for (int i = 0; i < layouts.count; i++)
        safe &= ~layouts.mines[i];
    return safe;
}

ms_view huge_lattice_view(int mines, int spacing)
{
    ms_size size = {MS_MAX_SIDE, MS_MAX_SIDE, mines};
    char *cells = allocated(malloc((size_t)ms_size_cells(size)));
    ms_random random = board_generator(mines);
    ms_layout *layout = NULL;

    require(!ms_layout_new(size.rows, size.cols, &layout), "no layout");
    require(!ms_layout_scatter(layout, mines, (ms_cell){0, 0}, MS_FIRST_DIG_SAFE, &random),
            "no mines");
    for (int i = 0; i < ms_size_cells(size); i++) {
        ms_cell cell = ms_size_cell(size, i);
        bool opened = cell.row % spacing == 0 && cell.col % spacing == 0 && !layout->is_mine[i];
        int neighbours[8];
        int number = 0;

        for (int j = ms_size_neighbours(size, i, neighbours); j-- > 0;)
            number += layout->is_mine[neighbours[j]];
        cells[i] = (char)(opened ? '0' + number : MS_SHOW_HIDDEN);
    }
    ms_layout_free(layout);
    return (ms_view){size, cells};
}
