/* Chooses a guess by the chance of surviving both it and the dig after it. */
#ifndef SOLVER_LOOKAHEAD_H
#define SOLVER_LOOKAHEAD_H

#include "solver/coin_toss.h"

/* Tries the safest cells first, so when the steps run out it still has an answer. */
ms_error msi_lookahead_choose(msi_position *position, const msi_stakes *stakes, int *spot);

#endif
