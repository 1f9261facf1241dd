#include "solver/guess.h"

#include "solver/coin_toss.h"
#include "solver/endgame.h"
#include "solver/lookahead.h"

enum {
    STEPS_FOR_ENDGAME = 4 * 1000 * 1000,
    STEPS_FOR_COIN_TOSSES = 2 * 1000 * 1000,
    STEPS_FOR_LOOKAHEAD = 20 * 1000 * 1000,
};

ms_error msi_guess(msi_position *position, const double *risks, msi_tally layouts, int *spot)
{
    msi_work *work = position->work;

    msi_position_prune(position);
    work->steps = STEPS_FOR_ENDGAME;

    ms_error error = msi_endgame_solve(position, layouts, spot);
    if (error != MS_ERR_TOO_COMPLEX)
        return error;

    msi_stakes stakes = {.risks = risks, .layouts = layouts};
    work->steps = STEPS_FOR_COIN_TOSSES;
    error = msi_coin_tosses_weigh(position, &stakes, spot);
    if (error || *spot >= 0)
        return error;

    work->steps = STEPS_FOR_LOOKAHEAD;
    return msi_lookahead_choose(position, &stakes, spot);
}
