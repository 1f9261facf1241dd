#include "solver/repair.h"

enum {
    SPOTS_PER_BLIND_TRY = 16,
    STEPS_PER_BLIND_TRY = 4,
};

/* Where a cell to trade with is sought, in order: the less is known of it, the less it upsets. */
typedef enum source {
    UNKNOWN_INTERIOR,
    UNKNOWN_ANYWHERE,
    SETTLED,
    SOURCES,
} source;

typedef struct wanted {
    source from;
    bool mined;
    int away_from;
} wanted;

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

static bool is_partner(const repair *r, const wanted *w, int spot)
{
    const msi_position *position = &r->trial->position;
    msi_state state = position->squares[spot].state;

    if (state == MSI_MARGIN || (state != MSI_UNKNOWN) != (w->from == SETTLED) ||
        r->trial->is_mine[spot] != w->mined)
        return false;
    if (w->from == UNKNOWN_INTERIOR && msi_position_numbers_around(position, spot))
        return false;
    return !msi_position_are_near(position, spot, w->away_from) &&
           !msi_position_are_near(position, spot, msi_position_spot(position, r->trial->first));
}

/* A fitting cell at random, or -1. A few blind tries usually save going through the board. */
static int find_partner(const repair *r, const wanted *w)
{
    const msi_position *position = &r->trial->position;
    int count = 0;

    for (int i = 0; i < position->spot_count / SPOTS_PER_BLIND_TRY; i++) {
        int spot = (int)ms_random_below(r->random, (uint32_t)position->spot_count);

        msi_work_spend(position->work, STEPS_PER_BLIND_TRY);
        if (is_partner(r, w, spot))
            return spot;
    }
    for (int spot = 0; spot < position->spot_count; spot++)
        if (is_partner(r, w, spot))
            r->spare[count++] = spot;
    msi_work_spend(position->work, position->spot_count);
    return pick(r, r->spare, count);
}

static void flip(repair *r, int spot)
{
    msi_trial *trial = r->trial;
    msi_position *position = &trial->position;
    bool mined = !trial->is_mine[spot];

    trial->is_mine[spot] = mined;
    trial->layout->is_mine[msi_position_index(position, spot)] = mined;
    if (position->squares[spot].state == MSI_UNKNOWN)
        msi_position_renumber(position, spot, mined ? 1 : -1);
    else
        r->must_restart = true;
}

/* Swaps the contents of some like cells around `centre` with those of cells elsewhere. */
static void trade(repair *r, int centre, const int *spots, int count)
{
    wanted w = {UNKNOWN_INTERIOR, !r->trial->is_mine[spots[0]], centre};

    while (count > 0 && w.from < SOURCES) {
        int partner = find_partner(r, &w);

        if (partner < 0) {
            w.from++;
        } else {
            flip(r, spots[--count]);
            flip(r, partner);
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
    int spots[8];
    int count = 0;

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
