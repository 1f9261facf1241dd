/*
 * Regions affect each other only through the mine total. Their series are multiplied together up a
 * balanced tree, and the ways to complete the board are handed back down it: the interior's
 * binomials at the root, and at each fork the parent's, combined with the sibling's series.
 */
#include "solver/count.h"

#include "solver/deduce.h"
#include "solver/sweep.h"

enum {
    STEPS_PER_PRODUCT = 4, /* once up the tree and twice down */
};

typedef struct branch {
    msi_series ways;
    msi_tally *outside; /* for each term of `ways` */
} branch;

/* A heap: branch 1 is the root, branch i forks into 2i and 2i + 1, and the last are the regions. */
typedef struct tree {
    branch *branches;
    msi_sweep *sweeps;
    int region_count;
} tree;

static ms_error sweep_regions(tree *t, const msi_frontier *frontier, msi_work *work)
{
    msi_group *groups = frontier->groups;

    t->region_count = frontier->region_count;
    t->branches = msi_work_take(work, 2 * t->region_count + 2, sizeof(branch));
    t->sweeps = msi_work_take(work, t->region_count, sizeof(msi_sweep));
    if (!t->branches || !t->sweeps)
        return work->refusal;
    for (int i = 0; i < t->region_count; i++) {
        ms_error error = msi_sweep_forward(&t->sweeps[i], groups, work);

        if (error)
            return error;
        t->branches[t->region_count + i].ways = t->sweeps[i].ways;
        groups += t->sweeps[i].group_count;
    }
    return MS_OK;
}

static ms_error multiply(msi_series a, msi_series b, msi_series *product, msi_work *work)
{
    if (!msi_work_spend(work, (int64_t)STEPS_PER_PRODUCT * a.length * b.length))
        return MS_ERR_TOO_COMPLEX;
    product->fewest = a.fewest + b.fewest;
    product->length = a.length + b.length - 1;
    product->terms = msi_work_take_zeroed(work, product->length, sizeof(msi_tally));
    if (!product->terms)
        return work->refusal;
    for (int i = 0; i < a.length; i++)
        for (int j = 0; j < b.length; j++)
            msi_tally_add_product(&product->terms[i + j], a.terms[i], b.terms[j]);
    return MS_OK;
}

static ms_error multiply_up(tree *t, msi_work *work)
{
    if (t->region_count == 0) {
        msi_tally *one = msi_work_take(work, 1, sizeof *one);

        if (!one)
            return work->refusal;
        *one = msi_tally_of(1);
        t->branches[1].ways = (msi_series){one, 0, 1};
    }

    ms_error error = MS_OK;
    for (ptrdiff_t i = t->region_count - 1; !error && i >= 1; i--)
        error = multiply(t->branches[2 * i].ways, t->branches[2 * i + 1].ways, &t->branches[i].ways,
                         work);
    return error;
}

/* Puts the mines that the frontier leaves into the interior. */
static ms_error weigh_interior(branch *root, const msi_position *position, msi_odds *odds)
{
    msi_work *work = position->work;
    int cells = odds->interior_count;
    msi_tally ways = {0};
    msi_tally mined = {0};
    msi_tally clear = {0};

    root->outside = msi_work_take_zeroed(work, root->ways.length, sizeof(msi_tally));
    if (!root->outside)
        return work->refusal;
    for (int k = 0; k < root->ways.length; k++) {
        int mines = position->mines_left - root->ways.fewest - k;
        msi_tally layouts = {0};

        if (mines < 0 || mines > cells)
            continue;
        if (msi_tally_is_zero(ways)) {
            ways = msi_tally_choose(cells, mines);
            msi_work_spend(work, mines);
        } else {
            ways = msi_tally_scale(ways, mines + 1, cells - mines);
        }
        root->outside[k] = ways;
        msi_tally_add_product(&layouts, root->ways.terms[k], ways);
        msi_tally_add_product(&mined, layouts, msi_tally_of(mines));
        msi_tally_add_product(&clear, layouts, msi_tally_of(cells - mines));
        odds->layouts = msi_tally_sum(odds->layouts, layouts);
    }
    odds->interior_risk = msi_tally_chance(mined, clear);
    return msi_tally_is_zero(odds->layouts) ? MS_ERR_IMPOSSIBLE : MS_OK;
}

static ms_error hand_down(tree *t, msi_work *work)
{
    for (int i = 2; i < 2 * t->region_count; i++) {
        branch *child = &t->branches[i];
        msi_series sibling = t->branches[i ^ 1].ways;
        const msi_tally *outside = t->branches[i / 2].outside;

        child->outside = msi_work_take_zeroed(work, child->ways.length, sizeof(msi_tally));
        if (!child->outside)
            return work->refusal;
        for (int k = 0; k < child->ways.length; k++)
            for (int j = 0; j < sibling.length; j++)
                msi_tally_add_product(&child->outside[k], sibling.terms[j], outside[k + j]);
    }
    for (int i = 0; i < t->region_count; i++)
        msi_sweep_back(&t->sweeps[i], t->branches[t->region_count + i].outside);
    return MS_OK;
}

static ms_error start_count(msi_position *position, msi_odds *odds, tree *t)
{
    *odds = (msi_odds){0};
    if (!msi_deduce_singles(position))
        return MS_ERR_IMPOSSIBLE;

    ms_error error = msi_frontier_find(position, &odds->frontier);
    if (error)
        return error;
    odds->interior_count = position->unknown_count - odds->frontier.cell_count;
    return sweep_regions(t, &odds->frontier, position->work);
}

ms_error msi_count(msi_position *position, msi_odds *odds)
{
    tree t;
    ms_error error = start_count(position, odds, &t);

    if (!error)
        error = multiply_up(&t, position->work);
    if (!error)
        error = weigh_interior(&t.branches[1], position, odds);
    return error ? error : hand_down(&t, position->work);
}

ms_error msi_count_without_total(msi_position *position, msi_odds *odds)
{
    tree t;
    ms_error error = start_count(position, odds, &t);

    if (error)
        return error;
    /* Any weights will do that are not zero where the ways are not. */
    for (int i = 0; i < t.region_count; i++)
        msi_sweep_back(&t.sweeps[i], t.sweeps[i].ways.terms);
    odds->interior_risk = 0.5;
    return MS_OK;
}

static bool is_certain(double risk)
{
    return risk == 0 || risk == 1;
}

void msi_odds_settle(const msi_odds *odds, msi_position *position)
{
    for (int i = 0; i < odds->frontier.group_count; i++) {
        const msi_group *group = &odds->frontier.groups[i];

        if (is_certain(group->risk))
            for (int j = 0; j < group->size; j++)
                msi_position_settle(position, group->spots[j],
                                    group->risk == 1 ? MSI_MINE : MSI_SAFE);
    }
    if (odds->interior_count == 0 || !is_certain(odds->interior_risk))
        return;
    msi_work_spend(position->work, position->spot_count);
    for (int spot = 0; spot < position->spot_count; spot++)
        if (position->squares[spot].state == MSI_UNKNOWN &&
            !msi_position_numbers_around(position, spot))
            msi_position_settle(position, spot, odds->interior_risk == 1 ? MSI_MINE : MSI_SAFE);
}

void msi_odds_spread(const msi_odds *odds, const msi_position *position, double *risks)
{
    const double by_state[MSI_NUMBER + 1] = {[MSI_UNKNOWN] = odds->interior_risk, [MSI_MINE] = 1};
    ms_size size = position->size;

    for (int row = 0; row < size.rows; row++) {
        ms_cell first = {row, 0};
        const msi_square *squares = &position->squares[msi_position_spot(position, first)];
        double *row_risks = &risks[ms_size_index(size, first)];

        for (int col = 0; col < size.cols; col++)
            row_risks[col] = by_state[squares[col].state];
    }
    for (int i = 0; i < odds->frontier.group_count; i++) {
        const msi_group *group = &odds->frontier.groups[i];

        for (int j = 0; j < group->size; j++)
            risks[msi_position_index(position, group->spots[j])] = group->risk;
    }
}

ms_error msi_settle_by_counting(msi_position *position, double *risks, msi_tally *layouts)
{
    msi_scratch scratch = position->work->scratch;
    msi_odds odds;
    ms_error error = msi_count(position, &odds);

    if (!error) {
        if (risks)
            msi_odds_spread(&odds, position, risks);
        if (layouts)
            *layouts = odds.layouts;
        msi_odds_settle(&odds, position);
    }
    msi_work_release(position->work, scratch);
    return error;
}
