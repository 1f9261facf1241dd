#include "solver/frontier.h"

enum {
    STEPS_TO_PLACE = 24,
    SPOTS_CLEARED_IN_A_STEP = 64,
};

/* A number whose cells are being placed in groups. */
typedef struct slot {
    int spot;
    msi_ring unplaced;
    int room;         /* its cells that are in no group yet */
    int opening_need; /* until its first group takes it */
    int age;
} slot;

typedef struct walk {
    const msi_position *position;
    msi_frontier *frontier;
    int *spots;        /* of all groups, in order */
    uint8_t *slot_tag; /* by spot: 0 until a number gets a slot, then that slot plus one */
    uint32_t in_use;   /* a bit for each slot */
    int clock;
    slot slots[MSI_SLOTS];
} walk;

/* The slot of a number, which takes one if it has none; -1 if none is free. */
static int slot_for(walk *w, int spot)
{
    if (w->slot_tag[spot])
        return w->slot_tag[spot] - 1;
    if (w->in_use == UINT32_MAX)
        return -1;

    int index = __builtin_ctz(~w->in_use);
    msi_square number = w->position->squares[spot];
    w->slots[index] = (slot){spot, number.unknown, number.unknown_count, number.need, w->clock++};
    w->slot_tag[spot] = (uint8_t)(index + 1);
    w->in_use |= 1U << index;
    return index;
}

/* Marks a cell as placed, and returns the slots of the numbers that it touches; 0 if too many. */
static uint32_t claim_cell(walk *w, int spot)
{
    const msi_position *position = w->position;
    uint32_t touched = 0;

    for (msi_ring numbers = msi_position_numbers_around(position, spot); numbers;
         numbers &= numbers - 1) {
        int bit = __builtin_ctz(numbers);
        int index = slot_for(w, spot + position->offsets[bit]);

        if (index < 0)
            return 0;
        w->slots[index].unplaced &= ~msi_ring_mirror(bit);
        touched |= 1U << index;
    }
    return touched;
}

/* Makes a group of the last `size` cells placed. */
static void add_group(walk *w, uint32_t touched, int size)
{
    msi_frontier *frontier = w->frontier;
    msi_group *group = &frontier->groups[frontier->group_count++];
    int demand_count = 0;

    for (; touched; touched &= touched - 1) {
        int index = __builtin_ctz(touched);
        slot *number = &w->slots[index];

        number->room -= size;
        group->demands[demand_count++] =
            (msi_demand){(uint8_t)index, (uint8_t)number->opening_need, (uint8_t)number->room};
        number->opening_need = 0;
        w->in_use &= ~((uint32_t)(number->room == 0) << index);
    }
    group->spots = &w->spots[frontier->cell_count - size];
    group->size = size;
    group->demand_count = demand_count;
    group->ends_region = w->in_use == 0;
}

/* Places the rest of a number's cells. False if the slots run out. */
static bool finish_number(walk *w, const slot *number)
{
    int spots[8];
    int count = 0;
    uint32_t touched[8];

    for (msi_ring ring = number->unplaced; ring; count++) {
        spots[count] = msi_position_pop_ring(w->position, number->spot, &ring);
        touched[count] = claim_cell(w, spots[count]);
        if (!touched[count])
            return false;
    }
    while (count > 0) {
        uint32_t kind = touched[0];
        int others = 0;

        for (int i = 0; i < count; i++) {
            if (touched[i] == kind) {
                w->spots[w->frontier->cell_count++] = spots[i];
            } else {
                spots[others] = spots[i];
                touched[others++] = touched[i];
            }
        }
        add_group(w, kind, count - others);
        count = others;
    }
    return true;
}

/* The number nearest to being finished, the oldest of equals: that keeps the front narrow. */
static const slot *next_number(const walk *w)
{
    const slot *best = &w->slots[__builtin_ctz(w->in_use)];

    for (uint32_t rest = w->in_use & (w->in_use - 1); rest; rest &= rest - 1) {
        const slot *number = &w->slots[__builtin_ctz(rest)];

        if (number->room < best->room || (number->room == best->room && number->age < best->age))
            best = number;
    }
    return best;
}

static bool place_region(walk *w, int first_number)
{
    slot_for(w, first_number);
    while (w->in_use)
        if (!finish_number(w, next_number(w)))
            return false;
    w->frontier->region_count++;
    return true;
}

ms_error msi_frontier_find(const msi_position *position, msi_frontier *frontier)
{
    msi_work *work = position->work;
    const msi_spots *numbers = &position->numbers;
    int most_cells = 8 * numbers->count;
    walk w = {.position = position, .frontier = frontier};

    if (most_cells > position->unknown_count)
        most_cells = position->unknown_count;
    *frontier = (msi_frontier){.groups = msi_work_take(work, most_cells, sizeof(msi_group))};
    w.spots = msi_work_take(work, most_cells, sizeof(int));
    w.slot_tag = msi_work_take_zeroed(work, position->spot_count, sizeof(uint8_t));
    if (!frontier->groups || !w.spots || !w.slot_tag)
        return work->refusal;

    for (int i = 0; i < numbers->count; i++) {
        int spot = numbers->at[i];

        if (position->squares[spot].unknown && !w.slot_tag[spot] && !place_region(&w, spot))
            return MS_ERR_TOO_COMPLEX;
    }

    int steps = position->spot_count / SPOTS_CLEARED_IN_A_STEP + numbers->count +
                STEPS_TO_PLACE * frontier->cell_count;
    return msi_work_spend(work, steps) ? MS_OK : MS_ERR_TOO_COMPLEX;
}
