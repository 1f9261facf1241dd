/*
 * The unknown cells that touch a number, arranged for counting. Cells that touch the same numbers
 * form a group, and groups linked by numbers form a region. A region's groups are put in an order
 * that leaves few numbers partly assigned at any one time; each of those holds a slot.
 */
#ifndef SOLVER_FRONTIER_H
#define SOLVER_FRONTIER_H

#include "solver/position.h"

enum {
    MSI_SLOTS = 32,
};

/* What a number that a group touches asks of it. */
typedef struct msi_demand {
    uint8_t slot;
    uint8_t opening_need; /* its need if this is its first group, else 0 */
    uint8_t room_after;   /* its cells in later groups */
} msi_demand;

typedef struct msi_group {
    const int *spots;
    int size;
    int demand_count;
    msi_demand demands[8];
    bool ends_region;
    double risk; /* the chance of a mine in each of its cells, once counted */
} msi_group;

typedef struct msi_frontier {
    msi_group *groups;
    int group_count, region_count, cell_count;
} msi_frontier;

/* Works in scratch memory. MS_ERR_TOO_COMPLEX if the slots or the steps run out. */
ms_error msi_frontier_find(const msi_position *position, msi_frontier *frontier);

#endif
