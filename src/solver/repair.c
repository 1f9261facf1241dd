#include "solver/repair.h"

#include <stdlib.h>

/* Where a cell to trade with is sought, in order: the less is known of it, the less it upsets. */
typedef enum source {
    UNKNOWN_INTERIOR,
    UNKNOWN_ANYWHERE,
    SETTLED,
    SOURCES,
} source;

typedef struct repair {
    msi_trial *trial;
    ms_random *random;
    int *spare;
    bool must_restart; /* a settled cell has changed */
} repair;

static int pick(const repair *r, const int *spots, int count)
{
    return count > 0 ? spots[ms_random_below(r->random, (uint32_t)count)] : -1;
}

static bool are_near(const msi_position *position, int a, int b)
{
    int apart = abs(a - b);

    return apart <= 1 || abs(apart - position->stride) <= 1;
}

static bool touches(const msi_position *position, int spot, msi_state state)
{
    for (int i = 0; i < 8; i++)
        if (position->squares[spot + position->offsets[msi_ring_bit(i)]].state == state)
            return true;
    return false;
}

static bool is_from(const msi_position *position, int spot, source from)
{
    msi_state state = position->squares[spot].state;

    if (from == SETTLED)
        return state > MSI_UNKNOWN;
    return state == MSI_UNKNOWN &&
           (from == UNKNOWN_ANYWHERE || !touches(position, spot, MSI_NUMBER));
}

/* Lists the cells, away from `avoided` and the first dig, that have a mine or have none. */
static int list_partners(const repair *r, source from, bool mined, int avoided)
{
    const msi_position *position = &r->trial->position;
    int first = msi_position_spot(position, r->trial->first);
    int count = 0;

    for (int spot = 0; spot < position->spot_count; spot++)
        if (is_from(position, spot, from) && r->trial->is_mine[spot] == mined &&
            !are_near(position, spot, avoided) && !are_near(position, spot, first))
            r->spare[count++] = spot;
    msi_work_spend(position->work, position->spot_count);
    return count;
}

static void flip(repair *r, int spot)
{
    msi_trial *trial = r->trial;
    msi_position *position = &trial->position;
    bool mined = !trial->is_mine[spot];

    trial->is_mine[spot] = mined;
    trial->layout->is_mine[ms_size_index(position->size, msi_position_cell(position, spot))] =
        mined;
    if (position->squares[spot].state == MSI_UNKNOWN)
        msi_position_renumber(position, spot, mined ? 1 : -1);
    else
        r->must_restart = true;
}

/* Swaps the contents of some like cells around `centre` with those of cells elsewhere. */
static void trade(repair *r, int centre, const int *spots, int count)
{
    bool mined = r->trial->is_mine[spots[0]];

    for (source from = 0; from < SOURCES && count > 0; from++) {
        for (int left = list_partners(r, from, !mined, centre); left > 0 && count > 0; left--) {
            int *partner = &r->spare[ms_random_below(r->random, (uint32_t)left)];

            flip(r, spots[--count]);
            flip(r, *partner);
            *partner = r->spare[left - 1];
        }
    }
}

/* Makes a number's unknown cells all safe or all mines, whichever moves fewer mines. */
static void decide_number(repair *r, int number)
{
    const msi_position *position = &r->trial->position;
    msi_square square = position->squares[number];
    int surplus = 2 * square.need - square.unknown_count;
    bool fill = surplus == 0 ? ms_random_below(r->random, 2) : surplus > 0;
    int spots[8], count = 0;

    for (msi_ring ring = square.unknown; ring;) {
        int spot = msi_position_pop_ring(position, number, &ring);

        if (r->trial->is_mine[spot] != fill)
            spots[count++] = spot;
    }
    if (count > 0)
        trade(r, number, spots, count);
}

/* With no number left to work from, the unknown cells lie behind a wall of mines. */
static void breach_wall(repair *r)
{
    const msi_position *position = &r->trial->position;
    int count = 0;

    for (int spot = 0; spot < position->spot_count; spot++)
        if (position->squares[spot].state == MSI_MINE && position->squares[spot].unknown)
            r->spare[count++] = spot;

    int wall = pick(r, r->spare, count);
    if (wall >= 0)
        trade(r, wall, &wall, 1);
}

void msi_repair(msi_trial *trial, ms_random *random, int *spare)
{
    msi_position *position = &trial->position;
    repair r = {.trial = trial, .random = random};

    r.spare = spare;
    msi_position_prune(position);

    int number = pick(&r, position->numbers.at, position->numbers.count);
    if (number >= 0)
        decide_number(&r, number);
    else
        breach_wall(&r);
    trial->repaired = !r.must_restart;
    if (r.must_restart)
        msi_trial_start(trial);
}
