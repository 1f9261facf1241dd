/* The exact tier: counts the layouts that fit a position, and with them each cell's risk. */
#ifndef SOLVER_COUNT_H
#define SOLVER_COUNT_H

#include "solver/frontier.h"
#include "solver/tally.h"

typedef struct msi_odds {
    msi_frontier frontier; /* with each group's risk */
    int interior_count;    /* unknown cells that touch no number */
    double interior_risk;
    msi_tally layouts;
} msi_odds;

/*
 * Settles what single numbers prove, then counts. The result is in scratch memory.
 * MS_ERR_IMPOSSIBLE if no layout fits.
 */
ms_error msi_count(msi_position *position, msi_odds *odds);

/* The same without the mine total, so that only risks of 0 and 1 have a meaning. */
ms_error msi_count_without_total(msi_position *position, msi_odds *odds);

/* Settles each cell whose risk is 0 or 1. That leaves the odds of the others as they are. */
void msi_odds_settle(const msi_odds *odds, msi_position *position);

/* Writes the risk of each cell, row by row: 0 or 1 where it is not unknown. */
void msi_odds_spread(const msi_odds *odds, const msi_position *position, double *risks);

/*
 * Counts, settles what is certain, and gives the count's memory back. It also fills in `risks`, as
 * msi_odds_spread() does, and `layouts`, unless they are NULL.
 */
ms_error msi_settle_by_counting(msi_position *position, double *risks, msi_tally *layouts);

#endif
