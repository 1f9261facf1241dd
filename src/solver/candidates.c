#include "solver/candidates.h"

enum {
    MAX_CANDIDATES = 40,
    MAX_INTERIOR = 10,
    CORNER_NEIGHBOURS = 3,
};

/* It has no unknown neighbour, or would only repeat what a number beside it says. */
bool msi_is_dead(const msi_position *position, int spot)
{
    const int centre = MSI_RING_STRIDE + 1;
    msi_square cell = position->squares[spot];
    msi_ring block = cell.unknown | (msi_ring)(cell.state == MSI_UNKNOWN) << centre;
    uint64_t centred_block = (uint64_t)block << centre;

    for (int i = 0; i < 8; i++) {
        int bit = msi_ring_bit(i);
        msi_square number = position->squares[spot + position->offsets[bit]];

        if (number.state == MSI_NUMBER && ((uint64_t)number.unknown << bit) == centred_block)
            return true;
    }
    return cell.unknown == 0;
}

static int safest_first(const void *left, const void *right)
{
    const msi_candidate *a = left;
    const msi_candidate *b = right;
    /* Rounded, so that equal odds that were reached by different sums still tie. */
    float a_safety = (float)a->safety;
    float b_safety = (float)b->safety;

    if (a_safety != b_safety)
        return a_safety > b_safety ? -1 : 1;
    return a->strangers != b->strangers ? a->strangers - b->strangers : a->spot - b->spot;
}

/* Interior cells differ little in safety, and one with few strangers is likelier to settle some. */
static int frontier_then_fewest_strangers(const void *left, const void *right)
{
    const msi_candidate *a = left;
    const msi_candidate *b = right;

    if (a->is_interior != b->is_interior)
        return a->is_interior ? 1 : -1;
    return a->strangers != b->strangers ? a->strangers - b->strangers : safest_first(a, b);
}

static void mark_frontier(const msi_position *position, bool *on_frontier)
{
    for (int i = 0; i < position->numbers.count; i++) {
        int number = position->numbers.at[i];

        for (msi_ring ring = position->squares[number].unknown; ring;)
            on_frontier[msi_position_pop_ring(position, number, &ring)] = true;
    }
}

static void gather(const msi_position *position, const bool *on_frontier, const double *safeties,
                   bool dead_too, msi_candidates *candidates)
{
    /* Cells out of the frontier's reach are alike but for their count of neighbours. */
    bool has_remote[9] = {false};

    for (int spot = 0; spot < position->spot_count; spot++) {
        msi_square square = position->squares[spot];

        if (square.state != MSI_UNKNOWN)
            continue;

        msi_candidate c = {.spot = spot, .is_interior = !on_frontier[spot]};
        for (msi_ring ring = square.unknown; ring;)
            c.strangers += !on_frontier[msi_position_pop_ring(position, spot, &ring)];
        if (c.is_interior && c.strangers == square.unknown_count &&
            c.strangers > CORNER_NEIGHBOURS) {
            if (has_remote[c.strangers])
                continue;
            has_remote[c.strangers] = true;
        }
        c.safety = safeties[msi_position_index(position, spot)];
        if (dead_too || !msi_is_dead(position, spot))
            candidates->items[candidates->count++] = c;
    }
}

static void shortlist(msi_candidates *candidates)
{
    msi_candidate *items = candidates->items;
    int kept = 0;

    qsort(items, (size_t)candidates->count, sizeof *items, frontier_then_fewest_strangers);
    for (int interior = 0; kept < candidates->count && interior < MAX_INTERIOR; kept++)
        interior += items[kept].is_interior;
    qsort(items, (size_t)kept, sizeof *items, safest_first);
    candidates->count = kept < MAX_CANDIDATES ? kept : MAX_CANDIDATES;
}

ms_error msi_candidates_list(const msi_position *position, const double *safeties,
                             msi_candidates *candidates)
{
    msi_work *work = position->work;
    bool *on_frontier = msi_work_take_zeroed(work, position->spot_count, sizeof(bool));

    *candidates = (msi_candidates){
        .items = msi_work_take(work, position->unknown_count, sizeof(msi_candidate))};
    if (!on_frontier || !candidates->items)
        return work->refusal;
    mark_frontier(position, on_frontier);
    gather(position, on_frontier, safeties, false, candidates);
    if (candidates->count == 0)
        gather(position, on_frontier, safeties, true, candidates);
    shortlist(candidates);
    return MS_OK;
}
