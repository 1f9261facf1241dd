/* Finds a safe cell by the simplest reasoning that finds any, then the few numbers it rests on. */
#include "solver/prove.h"

#include "engine/sides.h"
#include "solver/count.h"
#include "solver/deduce.h"

#include <stdlib.h>

enum {
    STEPS_TO_PROVE = 40 * 1000 * 1000,
    STEPS_TO_EXPLAIN = 20 * 1000 * 1000,
    STEPS_PER_CLUE = 8,
    STEPS_TO_SORT_A_CLUE = 40,
    STEPS_TO_LOAD_A_CELL = 2,
};

typedef struct clue {
    int spot, number;
    int distance; /* squared, from the proved cell */
} clue;

/* The first `needed` clues and the `candidates` after them always prove the target. */
typedef struct argument {
    msi_position *position;
    ms_reason reason;
    int target;
    clue *clues;
    int needed, candidates;
} argument;

/* Settles all that this kind of reasoning can. */
static ms_error reason_with(msi_position *position, ms_reason reason)
{
    if (!(reason == MS_REASON_SINGLE ? msi_deduce_singles(position) : msi_deduce_pairs(position)))
        return MS_ERR_IMPOSSIBLE;
    if (reason < MS_REASON_SEARCH)
        return MS_OK;

    msi_scratch scratch = position->work->scratch;
    msi_odds odds;
    ms_error error = reason == MS_REASON_COUNT ? msi_count(position, &odds)
                                               : msi_count_without_total(position, &odds);
    if (!error)
        msi_odds_settle(&odds, position);
    msi_work_release(position->work, scratch);
    return error;
}

static char shown_at(const msi_position *position, const ms_view *view, int spot)
{
    return view->cells[msi_position_index(position, spot)];
}

/* One of the cells settled as safe that have, or have not, a flag; -1 if there is none. */
static int pick_safe(const msi_position *position, const ms_view *view, bool flagged,
                     ms_random *random)
{
    uint32_t seen = 0;
    int picked = -1;

    for (int i = 0; i < position->settled.count; i++) {
        int spot = position->settled.at[i];

        if (position->squares[spot].state == MSI_SAFE &&
            (shown_at(position, view, spot) == MS_SHOW_FLAG) == flagged &&
            ms_random_below(random, ++seen) == 0)
            picked = spot;
    }
    return picked;
}

static ms_error find_target(argument *a, const ms_view *view, ms_random *random)
{
    for (a->reason = MS_REASON_SINGLE; a->reason < MS_REASON_GUESS; a->reason++) {
        ms_error error = reason_with(a->position, a->reason);

        if (error == MS_ERR_TOO_COMPLEX)
            break;
        if (error)
            return error;
        a->target = pick_safe(a->position, view, false, random);
        if (a->target < 0)
            a->target = pick_safe(a->position, view, true, random);
        if (a->target >= 0)
            return MS_OK;
    }
    a->reason = MS_REASON_GUESS;
    return MS_OK;
}

static int by_spot(const void *left, const void *right)
{
    return ((const clue *)left)->spot - ((const clue *)right)->spot;
}

static int by_distance(const void *left, const void *right)
{
    int difference = ((const clue *)left)->distance - ((const clue *)right)->distance;

    return difference ? difference : by_spot(left, right);
}

/* Makes every number a candidate, nearest first, and takes them all out of the position. */
static ms_error gather_clues(argument *a, const ms_view *view)
{
    msi_position *position = a->position;
    ms_cell target = msi_position_cell(position, a->target);

    a->candidates = position->numbers.count;
    a->clues = msi_work_take(position->work, a->candidates, sizeof(clue));
    if (!a->clues)
        return position->work->refusal;
    for (int i = 0; i < a->candidates; i++) {
        int spot = position->numbers.at[i];
        int distance = msi_squared_distance(msi_position_cell(position, spot), target);

        a->clues[i] = (clue){spot, shown_at(position, view, spot) - '0', distance};
    }
    qsort(a->clues, (size_t)a->candidates, sizeof(clue), by_distance);
    msi_work_spend(position->work, (int64_t)STEPS_TO_SORT_A_CLUE * a->candidates);
    msi_position_undo(position, (msi_moment){0});
    return MS_OK;
}

/* Drops all but the nearest `kept` candidates if the rest still prove the target. */
static ms_error try_keeping(argument *a, int kept)
{
    msi_position *position = a->position;
    int count = a->needed + kept;

    for (int i = 0; i < count; i++)
        msi_position_open(position, a->clues[i].spot, a->clues[i].number);
    msi_work_spend(position->work, (int64_t)STEPS_PER_CLUE * count);

    ms_error error = reason_with(position, a->reason);
    if (!error && position->squares[a->target].state == MSI_SAFE)
        a->candidates = kept;
    msi_position_undo(position, (msi_moment){0});
    return error == MS_ERR_MEMORY ? error : MS_OK;
}

/* Keeps the shortest run of candidates that is enough, found by doubling and then halving. */
static ms_error shorten(argument *a)
{
    ms_error error = MS_OK;

    for (int too_few = -1; !error && too_few + 1 < a->candidates && a->position->work->steps > 0;) {
        int doubled = 2 * too_few + 2;
        int halfway = (too_few + a->candidates) / 2;
        int kept = doubled < halfway ? doubled : halfway;

        error = try_keeping(a, kept);
        if (a->candidates > kept)
            too_few = kept;
    }
    return error;
}

/* The last of a shortest run cannot be spared. Past the budget, all the candidates left stay. */
static ms_error narrow(argument *a)
{
    ms_error error = MS_OK;

    while (!(error = shorten(a)) && a->candidates > 0 && a->position->work->steps > 0) {
        clue *run = &a->clues[a->needed];
        clue last = run[a->candidates - 1];

        for (int i = a->candidates - 1; i > 0; i--)
            run[i] = run[i - 1];
        run[0] = last;
        a->needed++;
        a->candidates--;
    }
    a->needed += a->candidates;
    qsort(a->clues, (size_t)a->needed, sizeof(clue), by_spot);
    return error;
}

static ms_error write_proof(const argument *a, ms_proof **result)
{
    ms_proof *proof = malloc(sizeof *proof + (size_t)a->needed * sizeof(ms_cell));

    if (!proof)
        return MS_ERR_MEMORY;
    *proof = (ms_proof){
        .reason = a->reason, .because = (ms_cell *)(proof + 1), .because_count = a->needed};
    if (a->reason != MS_REASON_GUESS)
        proof->cell = msi_position_cell(a->position, a->target);
    for (int i = 0; i < a->needed; i++)
        proof->because[i] = msi_position_cell(a->position, a->clues[i].spot);
    *result = proof;
    return MS_OK;
}

ms_error ms_view_prove(const ms_view *view, ms_random *random, ms_proof **proof)
{
    msi_work work = {.steps = STEPS_TO_PROVE};
    msi_position position;
    argument a = {.position = &position};
    ms_random drawn = *random; /* a failure leaves the caller's as it was */
    ms_error error = msi_position_load(&position, view, &work);

    if (!error)
        error = find_target(&a, view, &drawn);
    if (!error && a.reason != MS_REASON_GUESS) {
        error = gather_clues(&a, view);
        work.steps = STEPS_TO_EXPLAIN;
        if (!error)
            error = narrow(&a);
    }
    if (!error)
        error = write_proof(&a, proof);
    if (!error)
        *random = drawn;
    msi_work_free(&work);
    return error;
}

/* Finds the simplest reasoning that proves the target. */
static ms_error find_reason(argument *a)
{
    for (a->reason = MS_REASON_SINGLE; a->reason < MS_REASON_GUESS; a->reason++) {
        ms_error error = reason_with(a->position, a->reason);

        if (error || a->position->squares[a->target].state == MSI_SAFE)
            return error;
    }
    return MS_ERR_TOO_COMPLEX;
}

ms_error msi_prove_cell(const ms_view *view, ms_cell cell, int64_t *steps, ms_proof **proof)
{
    msi_work work = {.steps = *steps};
    msi_position position;
    argument a = {.position = &position};

    if (!msi_work_spend(&work, (int64_t)STEPS_TO_LOAD_A_CELL * ms_size_cells(view->size)))
        return MS_ERR_TOO_COMPLEX;

    ms_error error = msi_position_load(&position, view, &work);
    if (!error) {
        a.target = msi_position_spot(&position, cell);
        error = find_reason(&a);
    }
    if (!error)
        error = gather_clues(&a, view);
    if (!error)
        error = narrow(&a);
    if (!error)
        error = write_proof(&a, proof);
    *steps = work.steps;
    msi_work_free(&work);
    return error;
}

ms_error ms_view_prove_cell(const ms_view *view, ms_cell cell, ms_proof **proof)
{
    int64_t steps = STEPS_TO_PROVE + STEPS_TO_EXPLAIN;

    if (!msi_are_sides(view->size.rows, view->size.cols) || !ms_size_contains(view->size, cell))
        return MS_ERR_INVALID;

    ms_error error = msi_prove_cell(view, cell, &steps, proof);
    return error == MS_ERR_TOO_COMPLEX ? write_proof(&(argument){.reason = MS_REASON_GUESS}, proof)
                                       : error;
}

void ms_proof_free(ms_proof *proof)
{
    free(proof);
}
