#include "solver/guess.h"

ms_error msi_guess(msi_position *position, const double *risks, msi_tally layouts, int *spot)
{
    double lowest = 1;

    (void)layouts;
    for (int i = 0; i < ms_size_cells(position->size); i++) {
        int at = msi_position_spot(position, ms_size_cell(position->size, i));

        if (position->squares[at].state == MSI_UNKNOWN && risks[i] < lowest) {
            lowest = risks[i];
            *spot = at;
        }
    }
    return MS_OK;
}
