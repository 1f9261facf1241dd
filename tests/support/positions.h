/* Seeded positions for the solver's tests, and brute force to check it against. */
#ifndef TESTS_SUPPORT_POSITIONS_H
#define TESTS_SUPPORT_POSITIONS_H

#include "support/boards.h"

enum {
    SMALL_MAX_CELLS = 36,
    SMALL_MAX_HIDDEN = 13,
    ANY_TOTAL = -1,
    /* In place of a number, for brute force: the cell is safe, but tells nothing. */
    SHOW_BLANK = ' ',
};

typedef struct small_position {
    ms_size size;
    char cells[SMALL_MAX_CELLS];
} small_position;

/* A layout is a bit for each cell of the board. */
typedef struct layout_list {
    uint64_t mines[1 << SMALL_MAX_HIDDEN];
    int count;
} layout_list;

/* A game on a custom board, not yet started. */
ms_game *seeded_game(ms_size size, bool no_guess, int seed);

/* Some of the safe cells of a random layout, opened. It has at least one cell that is not. */
small_position random_small_position(ms_random *random);

/* A position from its rows, which end in NULL. */
small_position small_position_of(int mines, const char *const *rows);

ms_view small_view(const small_position *position);

/* The mines of a layout around one cell. */
int mines_around(ms_size size, uint64_t mines, int index);

/* Tries every layout. The position's mine total may be ANY_TOTAL. */
void list_layouts(const small_position *position, layout_list *layouts);

/* The unopened cells that are safe in every layout, a bit each. */
uint64_t surely_safe(const small_position *position);

/*
 * A 255 by 255 view of a random layout, with the safe cells opened whose row and column are both
 * multiples of `spacing`. The caller frees its cells.
 */
ms_view huge_lattice_view(int mines, int spacing);

#endif
