/* Every layout that fits a position, listed: for the endgame, when few are left. */
#ifndef SOLVER_LAYOUTS_H
#define SOLVER_LAYOUTS_H

#include "solver/position.h"

enum {
    MSI_LAYOUTS_MAX_CELLS = 64,
};

typedef struct msi_layouts {
    int spots[MSI_LAYOUTS_MAX_CELLS]; /* the unknown cells */
    int cell_count;
    uint64_t *mines; /* for each layout, a bit for each of those cells */
    int count;
} msi_layouts;

/* Lists them in scratch memory. MS_ERR_TOO_COMPLEX past `most` layouts, the cells or the steps. */
ms_error msi_layouts_list(msi_position *position, int most, msi_layouts *layouts);

#endif
