#include "solver/sweep.h"

#include <limits.h>
#include <string.h>

enum {
    BITS_PER_NEED = 4,
    NEEDS_PER_WORD = 64 / BITS_PER_NEED,
    STEPS_PER_LAYER = 24,
    STEPS_PER_EDGE = 16,
    STEPS_PER_TERM = 3,
};

/* The mines that the number in each slot still needs; 0 in a free slot. */
typedef struct needs {
    uint64_t words[MSI_SLOTS / NEEDS_PER_WORD];
} needs;

typedef struct node {
    needs needs;
    int fewest, most;  /* mines in the groups before it */
    msi_tally *before; /* for each of those totals, the ways to get here */
    msi_tally *after;  /* and the ways to go on from here to a whole layout */
} node;

/* One number of mines in a group. */
typedef struct edge {
    int from, to, mines;
} edge;

struct msi_layer {
    node *nodes;
    edge *edges; /* from the layer before */
    int node_count, edge_count;
};

/* Finds a layer's nodes by their needs. */
typedef struct node_index {
    int *entries; /* a node's place plus one, or 0 */
    int bits;
} node_index;

static const uint8_t BINOMIALS[9][9] = {
    {1},
    {1, 1},
    {1, 2, 1},
    {1, 3, 3, 1},
    {1, 4, 6, 4, 1},
    {1, 5, 10, 10, 5, 1},
    {1, 6, 15, 20, 15, 6, 1},
    {1, 7, 21, 35, 35, 21, 7, 1},
    {1, 8, 28, 56, 70, 56, 28, 8, 1},
};

static int need_in(const needs *all, unsigned slot)
{
    uint64_t word = all->words[slot / NEEDS_PER_WORD];

    return (int)(word >> slot % NEEDS_PER_WORD * BITS_PER_NEED) & ((1 << BITS_PER_NEED) - 1);
}

static void add_need(needs *all, unsigned slot, uint64_t need)
{
    all->words[slot / NEEDS_PER_WORD] += need << slot % NEEDS_PER_WORD * BITS_PER_NEED;
}

static int length_of(const node *n)
{
    return n->most - n->fewest + 1;
}

/* The place of the node with these needs, which is added if it is new. */
static int find_node(msi_layer *layer, node_index index, needs wanted)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = (wanted.words[0] + wanted.words[1] * golden_ratio) * golden_ratio;
    size_t at = (size_t)(hash >> (64 - index.bits));
    size_t mask = ((size_t)1 << index.bits) - 1;

    for (; index.entries[at]; at = (at + 1) & mask)
        if (memcmp(&layer->nodes[index.entries[at] - 1].needs, &wanted, sizeof wanted) == 0)
            return index.entries[at] - 1;
    layer->nodes[layer->node_count] = (node){.needs = wanted, .fewest = INT_MAX};
    index.entries[at] = ++layer->node_count;
    return layer->node_count - 1;
}

/* Adds an edge for each number of mines that the group can hold after each node of `last`. */
static void link_layer(msi_layer *layer, node_index index, const msi_layer *last,
                       const msi_group *group)
{
    needs opening = {0};
    needs one_mine = {0};

    for (int i = 0; i < group->demand_count; i++) {
        add_need(&opening, group->demands[i].slot, group->demands[i].opening_need);
        add_need(&one_mine, group->demands[i].slot, 1);
    }
    for (int from = 0; from < last->node_count; from++) {
        const node *source = &last->nodes[from];
        needs start = {
            {source->needs.words[0] + opening.words[0], source->needs.words[1] + opening.words[1]}};
        int fewest = 0;
        int most = group->size;

        for (int i = 0; i < group->demand_count; i++) {
            int need = need_in(&start, group->demands[i].slot);
            int shortfall = need - group->demands[i].room_after;

            fewest = shortfall > fewest ? shortfall : fewest;
            most = need < most ? need : most;
        }
        for (int mines = fewest; mines <= most; mines++) {
            needs rest = {{start.words[0] - (uint64_t)mines * one_mine.words[0],
                           start.words[1] - (uint64_t)mines * one_mine.words[1]}};
            int to = find_node(layer, index, rest);
            node *target = &layer->nodes[to];
            int low = source->fewest + mines;
            int high = source->most + mines;

            target->fewest = low < target->fewest ? low : target->fewest;
            target->most = high > target->most ? high : target->most;
            layer->edges[layer->edge_count++] = (edge){from, to, mines};
        }
    }
}

static ms_error build_layer(msi_layer *layer, const msi_layer *last, const msi_group *group,
                            msi_work *work)
{
    int most_edges = last->node_count * (group->size + 1);
    node_index index = {.bits = 3};

    while (1 << index.bits < 2 * most_edges)
        index.bits++;
    *layer = (msi_layer){.nodes = msi_work_take(work, most_edges, sizeof(node)),
                         .edges = msi_work_take(work, most_edges, sizeof(edge))};
    index.entries = msi_work_take_zeroed(work, 1 << index.bits, sizeof(int));
    if (!layer->nodes || !layer->edges || !index.entries)
        return work->refusal;
    link_layer(layer, index, last, group);
    return layer->node_count > 0 ? MS_OK : MS_ERR_IMPOSSIBLE;
}

static ms_error allot_tallies(msi_layer *layer, msi_work *work)
{
    int64_t terms = 0;

    for (int i = 0; i < layer->node_count; i++)
        terms += length_of(&layer->nodes[i]);
    if (!msi_work_spend(work, terms))
        return MS_ERR_TOO_COMPLEX;

    msi_tally *tallies = msi_work_take_zeroed(work, 2 * (int)terms, sizeof(msi_tally));
    if (!tallies)
        return work->refusal;
    for (int i = 0; i < layer->node_count; i++) {
        node *n = &layer->nodes[i];

        n->before = tallies;
        n->after = n->before + length_of(n);
        tallies = n->after + length_of(n);
    }
    return MS_OK;
}

static ms_error tally_layer(msi_layer *layer, const msi_layer *last, const msi_group *group,
                            msi_work *work)
{
    int64_t steps = STEPS_PER_LAYER;

    for (int i = 0; i < layer->edge_count; i++) {
        edge e = layer->edges[i];
        const node *source = &last->nodes[e.from];
        const node *target = &layer->nodes[e.to];
        msi_tally *sums = &target->before[source->fewest + e.mines - target->fewest];
        msi_tally ways = msi_tally_of(BINOMIALS[group->size][e.mines]);
        int length = length_of(source);

        for (int k = 0; k < length; k++)
            msi_tally_add_product(&sums[k], source->before[k], ways);
        steps += STEPS_PER_EDGE + STEPS_PER_TERM * length;
    }
    return msi_work_spend(work, steps) ? MS_OK : MS_ERR_TOO_COMPLEX;
}

static ms_error start_sweep(msi_sweep *sweep, msi_group *groups, msi_work *work)
{
    *sweep = (msi_sweep){.groups = groups, .group_count = 1};
    while (!groups[sweep->group_count - 1].ends_region)
        sweep->group_count++;

    node *start = msi_work_take(work, 1, sizeof *start);
    msi_tally *tallies = msi_work_take(work, 2, sizeof *tallies);
    sweep->layers = msi_work_take(work, sweep->group_count + 1, sizeof(msi_layer));
    if (!start || !tallies || !sweep->layers)
        return work->refusal;
    tallies[0] = msi_tally_of(1);
    tallies[1] = msi_tally_of(0);
    *start = (node){.before = &tallies[0], .after = &tallies[1]};
    sweep->layers[0] = (msi_layer){.nodes = start, .node_count = 1};
    return MS_OK;
}

ms_error msi_sweep_forward(msi_sweep *sweep, msi_group *groups, msi_work *work)
{
    ms_error error = start_sweep(sweep, groups, work);

    for (int i = 0; !error && i < sweep->group_count; i++) {
        msi_layer *last = &sweep->layers[i];
        msi_layer *layer = last + 1;

        error = build_layer(layer, last, &groups[i], work);
        if (!error)
            error = allot_tallies(layer, work);
        if (!error)
            error = tally_layer(layer, last, &groups[i], work);
    }
    if (error)
        return error;

    /* Every number is satisfied at the end, so one node is left. */
    const node *end = sweep->layers[sweep->group_count].nodes;
    sweep->ways = (msi_series){end->before, end->fewest, length_of(end)};
    return MS_OK;
}

/* Carries the tallies back across one group, and returns its risk. */
static double sweep_group_back(const msi_layer *layer, const msi_layer *last, int size)
{
    msi_tally mined = {0};
    msi_tally clear = {0};

    for (int i = 0; i < layer->edge_count; i++) {
        edge e = layer->edges[i];
        const node *source = &last->nodes[e.from];
        const node *target = &layer->nodes[e.to];
        const msi_tally *onward = &target->after[source->fewest + e.mines - target->fewest];
        int ways = BINOMIALS[size][e.mines];
        msi_tally through = {0};

        for (int k = 0, length = length_of(source); k < length; k++) {
            msi_tally_add_product(&source->after[k], onward[k], msi_tally_of(ways));
            msi_tally_add_product(&through, source->before[k], onward[k]);
        }
        msi_tally_add_product(&mined, through, msi_tally_of(ways * e.mines));
        msi_tally_add_product(&clear, through, msi_tally_of(ways * (size - e.mines)));
    }
    return msi_tally_chance(mined, clear);
}

void msi_sweep_back(const msi_sweep *sweep, const msi_tally *outside)
{
    const node *end = sweep->layers[sweep->group_count].nodes;

    memcpy(end->after, outside, (size_t)length_of(end) * sizeof *outside);
    for (int i = sweep->group_count - 1; i >= 0; i--)
        sweep->groups[i].risk =
            sweep_group_back(&sweep->layers[i + 1], &sweep->layers[i], sweep->groups[i].size);
}
