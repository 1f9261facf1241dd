/* The cells that are worth considering as a guess. */
#ifndef SOLVER_CANDIDATES_H
#define SOLVER_CANDIDATES_H

#include "solver/position.h"

typedef struct msi_candidate {
    int spot;
    double safety;
    int strangers; /* neighbours that are unknown and touch no number */
    bool is_interior;
} msi_candidate;

typedef struct msi_candidates {
    msi_candidate *items; /* at least one, safest first */
    int count;
} msi_candidates;

/* Lists them in scratch memory. `safeties` has each cell's, row by row. */
ms_error msi_candidates_list(const msi_position *position, const double *safeties,
                             msi_candidates *candidates);

/* Whether a cell can show only one number, so that digging it tells nothing. It misses some. */
bool msi_is_dead(const msi_position *position, int spot);

#endif
