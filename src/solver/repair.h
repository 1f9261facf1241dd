/* Moves mines so that a trial that is stuck can go on. */
#ifndef SOLVER_REPAIR_H
#define SOLVER_REPAIR_H

#include "solver/trial.h"

/*
 * Moves a few mines where the trial is stuck, keeping their total and the first dig's protection.
 * The trial can then be played on, but its earlier steps may no longer follow: only a win from the
 * first dig with no repair on the way proves a layout. `spare` has room for a spot for each cell.
 */
void msi_repair(msi_trial *trial, ms_random *random, int *spare);

#endif
