#include "solver/coin_toss.h"

#include "solver/count.h"
#include "solver/deduce.h"

#include <math.h>

enum {
    MAX_CELLS = 16,
    MAX_SCREENS = 3,
    STEPS_PER_SHAPE = 32,
};

static const double ROUNDING = 1e-9;
/* A toss less likely than this would not change the choice of guess. */
static const double LEAST_CHANCE = 0.004;

typedef struct toss {
    int spots[MAX_CELLS];
    bool mined[MAX_CELLS]; /* one way round; the first cell is a mine */
    int count;
    int screens[MAX_SCREENS]; /* unknown cells that would tell the two ways apart, unless mines */
    int screen_count;
} toss;

typedef struct survey {
    msi_position *position;
    msi_stakes *stakes;
    double *risks_given; /* row by row, supposing the toss in hand */
    int free_spot;
} survey;

static double risk_at(const survey *s, int spot)
{
    return s->stakes->risks[msi_position_index(s->position, spot)];
}

static bool is_among(const int *spots, int count, int spot)
{
    for (int i = 0; i < count; i++)
        if (spots[i] == spot)
            return true;
    return false;
}

static bool tells_apart(const msi_position *position, const toss *t, int spot)
{
    int difference = 0;

    for (int i = 0; i < t->count; i++)
        if (msi_position_are_near(position, spot, t->spots[i]))
            difference += t->mined[i] ? 1 : -1;
    return difference != 0;
}

/* False if an opened cell tells the two ways apart, or too many unknown ones could. */
static bool find_screens(const msi_position *position, toss *t)
{
    t->screen_count = 0;
    for (int i = 0; i < 8 * t->count; i++) {
        int spot = t->spots[i / 8] + position->offsets[msi_ring_bit(i % 8)];
        msi_state state = position->squares[spot].state;

        if (state == MSI_MARGIN || state == MSI_MINE || is_among(t->spots, t->count, spot) ||
            !tells_apart(position, t, spot) || is_among(t->screens, t->screen_count, spot))
            continue;
        if (state != MSI_UNKNOWN || t->screen_count == MAX_SCREENS)
            return false;
        t->screens[t->screen_count++] = spot;
    }
    return true;
}

/* A rough guide, which takes the screens as independent. */
static bool is_worth_counting(const survey *s, const toss *t)
{
    double chance = risk_at(s, t->spots[0]);

    for (int i = 0; i < t->screen_count; i++)
        chance *= risk_at(s, t->screens[i]);
    return chance >= LEAST_CHANCE;
}

/* Takes the `lost` share of the layouts, which `risks_given` describes, out of the safeties. */
static void write_off(survey *s, const toss *t, double lost)
{
    const double *risks = s->stakes->risks;
    int cells = ms_size_cells(s->position->size);

    /* Whichever of its cells is dug, the half to lose is the one with a mine there. */
    for (int i = 0; i < t->count; i++) {
        int index = msi_position_index(s->position, t->spots[i]);

        s->risks_given[index] = 1;
        if (risks[index] - lost < ROUNDING * lost)
            s->free_spot = t->spots[i];
    }
    for (int i = 0; i < cells; i++)
        s->stakes->safeties[i] += (s->risks_given[i] - risks[i]) * lost / (1 - lost);
    msi_work_spend(s->position->work, cells);
}

static ms_error weigh(survey *s, toss *t)
{
    msi_position *position = s->position;

    msi_work_spend(position->work, STEPS_PER_SHAPE);
    if (s->free_spot >= 0 || !find_screens(position, t) || !is_worth_counting(s, t))
        return MS_OK;

    msi_moment moment = msi_position_now(position);
    msi_scratch scratch = position->work->scratch;
    msi_odds odds;

    for (int i = 0; i < t->count; i++)
        msi_position_settle(position, t->spots[i], t->mined[i] ? MSI_MINE : MSI_SAFE);
    for (int i = 0; i < t->screen_count; i++)
        msi_position_settle(position, t->screens[i], MSI_MINE);

    ms_error error = msi_count(position, &odds);
    if (!error) {
        msi_odds_spread(&odds, position, s->risks_given);
        write_off(s, t, msi_tally_ratio(odds.layouts, s->stakes->layouts));
    }
    msi_work_release(position->work, scratch);
    msi_position_undo(position, moment);
    return error == MS_ERR_MEMORY ? error : MS_OK;
}

/* The cells that follow from a mine at `spot`, if they are more than a pair and half are mines. */
static bool find_chain(msi_position *position, int spot, toss *t)
{
    msi_moment moment = msi_position_now(position);
    int mines = 0;

    msi_position_settle(position, spot, MSI_MINE);
    msi_deduce_singles(position);
    t->count = position->settled.count - moment.settled;
    for (int i = 0; i < t->count && i < MAX_CELLS; i++) {
        t->spots[i] = position->settled.at[moment.settled + i];
        t->mined[i] = position->squares[t->spots[i]].state == MSI_MINE;
        mines += t->mined[i];
    }
    msi_position_undo(position, moment);
    return t->count > 2 && t->count <= MAX_CELLS && t->count == 2 * mines;
}

/* Tries the shapes whose top left cell is `spot`: two pairs, a square, and a chain. */
static ms_error weigh_shapes_at(survey *s, int spot)
{
    const msi_square *squares = s->position->squares;
    int right = spot + 1;
    int below = spot + s->position->stride;
    int across = below + 1;
    bool has_right = squares[right].state == MSI_UNKNOWN;
    bool has_below = squares[below].state == MSI_UNKNOWN;
    ms_error error = MS_OK;
    toss chain;

    if (has_right)
        error = weigh(s, &(toss){.spots = {spot, right}, .mined = {true}, .count = 2});
    if (!error && has_below)
        error = weigh(s, &(toss){.spots = {spot, below}, .mined = {true}, .count = 2});
    if (!error && has_right && has_below && squares[across].state == MSI_UNKNOWN)
        error = weigh(
            s, &(toss){.spots = {spot, across, right, below}, .mined = {true, true}, .count = 4});
    if (!error && fabs(risk_at(s, spot) - 0.5) < ROUNDING &&
        find_chain(s->position, spot, &chain) && find_screens(s->position, &chain) &&
        chain.screen_count == 0)
        s->free_spot = spot;
    return error;
}

ms_error msi_coin_tosses_weigh(msi_position *position, msi_stakes *stakes, int *free_spot)
{
    msi_work *work = position->work;
    int cells = ms_size_cells(position->size);
    survey s = {position, stakes, msi_work_take(work, cells, sizeof(double)), -1};
    ms_error error = MS_OK;

    stakes->safeties = msi_work_take(work, cells, sizeof(double));
    if (!s.risks_given || !stakes->safeties)
        return work->refusal;
    for (int i = 0; i < cells; i++)
        stakes->safeties[i] = 1 - stakes->risks[i];
    for (int spot = 0; spot < position->spot_count; spot++) {
        msi_square square = position->squares[spot];

        if (square.state == MSI_UNKNOWN && square.unknown_count < 8)
            error = weigh_shapes_at(&s, spot);
        if (error || s.free_spot >= 0 || work->steps < 0)
            break;
    }
    *free_spot = s.free_spot;
    return error;
}
