/* Where the mines are. */
#ifndef MINESWEEPER_LAYOUT_H
#define MINESWEEPER_LAYOUT_H

#include <minesweeper/board.h>
#include <minesweeper/error.h>
#include <minesweeper/random.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ms_layout {
    ms_size size;  /* whoever writes `is_mine` keeps `size.mines` true */
    bool *is_mine; /* rows * cols of them, row by row */
} ms_layout;

/* What the first dig is protected from. */
typedef enum ms_first_dig {
    MS_FIRST_DIG_OPENING, /* no mine on the cell or around it; as SAFE where they would not fit */
    MS_FIRST_DIG_SAFE,    /* no mine on the cell */
} ms_first_dig;

/* A layout with no mines yet. */
ms_error ms_layout_new(int rows, int cols, ms_layout **layout);
void ms_layout_free(ms_layout *layout);

/*
 * Replaces the layout's mines with `mines` new ones, uniformly at random among the layouts that
 * protect `first`. The same generator state gives the same layout in every release.
 */
ms_error ms_layout_scatter(ms_layout *layout, int mines, ms_cell first, ms_first_dig protection,
                           ms_random *random);

#ifdef __cplusplus
}
#endif

#endif
