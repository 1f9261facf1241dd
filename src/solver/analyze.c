#include <minesweeper/solver.h>

#include "solver/count.h"
#include "solver/deduce.h"
#include "solver/guess.h"

#include <stdlib.h>

enum {
    STEPS_TO_COUNT = 100 * 1000 * 1000,
};

/* Leaves every certain cell settled. `layouts` may be NULL. */
static ms_error find_risks(msi_position *position, double *risks, msi_tally *layouts)
{
    return msi_deduce_pairs(position) ? msi_settle_by_counting(position, risks, layouts)
                                      : MS_ERR_IMPOSSIBLE;
}

ms_error ms_view_probabilities(const ms_view *view, double *probabilities)
{
    msi_work work = {.steps = STEPS_TO_COUNT};
    msi_position position;
    ms_error error = msi_position_load(&position, view, &work);

    if (!error)
        error = find_risks(&position, probabilities, NULL);
    msi_work_free(&work);
    return error;
}

static int first_safe(const msi_position *position)
{
    for (int i = 0; i < position->settled.count; i++)
        if (position->squares[position->settled.at[i]].state == MSI_SAFE)
            return position->settled.at[i];
    return -1;
}

static ms_error analyze(msi_position *position, ms_analysis *analysis)
{
    msi_tally layouts;
    ms_error error = find_risks(position, analysis->probabilities, &layouts);

    if (error)
        return error;

    int best = first_safe(position);
    if (best < 0 && position->unknown_count > 0)
        error = msi_guess(position, analysis->probabilities, layouts, &best);
    analysis->has_best = best >= 0;
    if (analysis->has_best)
        analysis->best = msi_position_cell(position, best);
    return error;
}

static ms_analysis *new_analysis(ms_size size)
{
    struct {
        ms_analysis analysis;
        double probabilities[];
    } *block = malloc(sizeof *block + (size_t)ms_size_cells(size) * sizeof(double));

    if (!block)
        return NULL;
    block->analysis = (ms_analysis){.probabilities = block->probabilities};
    return &block->analysis;
}

ms_error ms_view_analyze(const ms_view *view, ms_analysis **analysis)
{
    msi_work work = {.steps = STEPS_TO_COUNT};
    msi_position position;
    ms_analysis *result = NULL;
    ms_error error = msi_position_load(&position, view, &work);

    if (!error) {
        result = new_analysis(view->size);
        error = result ? analyze(&position, result) : MS_ERR_MEMORY;
    }
    msi_work_free(&work);
    if (error)
        ms_analysis_free(result);
    else
        *analysis = result;
    return error;
}

void ms_analysis_free(ms_analysis *analysis)
{
    free(analysis);
}
