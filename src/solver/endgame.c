/*
 * A state of play is the set of layouts that still fit, and its value is how many of them can be
 * won. Digging a cell splits the set by what the cell shows, and loses those with a mine there.
 */
#include "solver/endgame.h"

#include "solver/layouts.h"

#include <string.h>

enum {
    MAX_LAYOUTS = 1000,
    MINE = 9, /* what a cell shows, besides 0 to 8 */
    MEMO_SLOTS_PER_LAYOUT = 16,
    STEPS_PER_SET = 16,
};

typedef struct set {
    uint16_t *members;
    int count;
} set;

/* A set is known by a hash alone: the rare collision could only make a guess less than the best. */
typedef struct memo {
    uint32_t check;
    uint16_t wins;
    bool exact; /* or else at most that */
} memo;

typedef struct endgame {
    msi_work *work;
    msi_layouts layouts;
    uint8_t *shown; /* by cell, then by layout */
    uint64_t *hashes;
    memo *memos;
    uint64_t memo_mask;
    uint16_t *stack; /* for the parts of the sets being split */
} endgame;

typedef struct dig {
    int cell, survivors;
} dig;

static const uint8_t *shown_by(const endgame *e, int cell)
{
    return &e->shown[cell * e->layouts.count];
}

// NOLINTBEGIN(misc-no-recursion): each level digs a cell, so there are at most 64
static int count_wins(endgame *e, set s, uint64_t cells, int to_beat);

/* As count_wins(), after digging `cell`. */
static int wins_after(endgame *e, set s, uint64_t cells, int cell, int to_beat)
{
    const uint8_t *shown = shown_by(e, cell);
    int sizes[MINE + 1] = {0};
    int ends[MINE + 1];
    uint16_t *parts = e->stack;

    for (int i = 0; i < s.count; i++)
        sizes[shown[s.members[i]]]++;
    for (int number = 0, start = 0; number <= MINE; start += sizes[number++])
        ends[number] = start;
    for (int i = 0; i < s.count; i++)
        parts[ends[shown[s.members[i]]]++] = s.members[i];
    msi_work_spend(e->work, STEPS_PER_SET + s.count);

    /* Starts from winning every survivor, and takes off each part's losses. */
    int wins = s.count - sizes[MINE];
    e->stack += s.count;
    cells &= ~((uint64_t)1 << cell);
    for (int number = 0; number < MINE && wins > to_beat; number++) {
        set part = {&parts[ends[number] - sizes[number]], sizes[number]};
        int others = wins - part.count;

        if (part.count > 1)
            wins = others + count_wins(e, part, cells, to_beat - others);
    }
    e->stack = parts;
    return wins;
}

/* Counts the layouts that survive a dig; 0 if they would all show the same, so it tells nothing. */
static int useful_survivors(const endgame *e, set s, int cell)
{
    const uint8_t *shown = shown_by(e, cell);
    unsigned numbers = 0;
    int survivors = 0;

    for (int i = 0; i < s.count; i++) {
        numbers |= 1U << shown[s.members[i]];
        survivors += shown[s.members[i]] != MINE;
    }
    msi_work_spend(e->work, 1 + s.count / 2);
    numbers &= ~(1U << MINE);
    return numbers & (numbers - 1) ? survivors : 0;
}

/* Lists the useful digs among `some` cells, safest first, and drops the others from `cells`. */
static int list_digs(const endgame *e, set s, uint64_t some, uint64_t *cells, dig *digs)
{
    int count = 0;

    for (; some; some &= some - 1) {
        dig d = {.cell = __builtin_ctzll(some)};

        d.survivors = useful_survivors(e, s, d.cell);
        if (d.survivors == 0) {
            *cells &= ~((uint64_t)1 << d.cell);
            continue;
        }

        int place = count++;
        for (; place > 0 && digs[place - 1].survivors < d.survivors; place--)
            digs[place] = digs[place - 1];
        digs[place] = d;
        if (d.survivors == s.count) /* no dig can be better than a safe one */
            break;
    }
    return count;
}

/* As count_wins(), with no memo. `best_cell` is set if any dig is useful. */
static int search(endgame *e, set s, uint64_t cells, int to_beat, int *best_cell)
{
    uint64_t risky = 0;
    dig digs[MSI_LAYOUTS_MAX_CELLS];

    for (int i = 0; i < s.count; i++)
        risky |= e->layouts.mines[s.members[i]];
    if (list_digs(e, s, cells & ~risky, &cells, digs) > 0) {
        *best_cell = digs[0].cell;
        return wins_after(e, s, cells, digs[0].cell, to_beat);
    }

    int count = list_digs(e, s, cells, &cells, digs);
    int best = 1; /* by betting on any one layout */
    for (int i = 0; i < count && digs[i].survivors > best; i++) {
        if (digs[i].survivors <= to_beat)
            return digs[i].survivors;

        int wins = wins_after(e, s, cells, digs[i].cell, best > to_beat ? best : to_beat);
        if (wins > best) {
            best = wins;
            *best_cell = digs[i].cell;
        }
    }
    return best;
}

/*
 * The layouts of `s` that best play wins, digging among `cells`. If that is no more than `to_beat`
 * the answer may be any bound between the two.
 */
static int count_wins(endgame *e, set s, uint64_t cells, int to_beat)
{
    uint64_t hash = 0;
    int best_cell;

    if (!msi_work_spend(e->work, STEPS_PER_SET + s.count))
        return 0;
    for (int i = 0; i < s.count; i++)
        hash ^= e->hashes[s.members[i]];

    memo *m = &e->memos[hash & e->memo_mask];
    uint32_t check = (uint32_t)(hash >> 32) | 1;
    if (m->check == check && (m->exact || m->wins <= to_beat))
        return m->wins;

    int wins = search(e, s, cells, to_beat, &best_cell);
    *m = (memo){check, (uint16_t)wins, wins > to_beat};
    return wins;
}
// NOLINTEND(misc-no-recursion)

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t x)
{
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* Known mines add the same to a cell's number in every layout, so they are left out. */
static void fill_shown(endgame *e, const msi_position *position, int cell)
{
    const msi_layouts *layouts = &e->layouts;
    uint8_t *shown = &e->shown[cell * layouts->count];
    uint64_t around = 0;

    for (int other = 0; other < layouts->cell_count; other++)
        if (msi_position_are_near(position, layouts->spots[cell], layouts->spots[other]))
            around |= (uint64_t)1 << other;
    for (int i = 0; i < layouts->count; i++) {
        uint64_t mines = layouts->mines[i];

        shown[i] = (uint8_t)(mines >> cell & 1 ? MINE : __builtin_popcountll(mines & around));
    }
}

static ms_error prepare(endgame *e, const msi_position *position, set *all)
{
    int count = e->layouts.count;
    int cells = e->layouts.cell_count;
    int slots = 1;

    while (slots < MEMO_SLOTS_PER_LAYOUT * count)
        slots *= 2;
    e->memo_mask = (uint64_t)slots - 1;
    e->memos = msi_work_take_zeroed(e->work, slots, sizeof *e->memos);
    e->shown = msi_work_take(e->work, cells * count, sizeof *e->shown);
    e->hashes = msi_work_take(e->work, count, sizeof *e->hashes);
    e->stack = msi_work_take(e->work, cells * count, sizeof *e->stack);
    *all = (set){msi_work_take(e->work, count, sizeof *all->members), count};
    if (!e->memos || !e->shown || !e->hashes || !e->stack || !all->members)
        return e->work->refusal;
    for (int cell = 0; cell < cells; cell++)
        fill_shown(e, position, cell);
    for (int i = 0; i < count; i++) {
        all->members[i] = (uint16_t)i;
        e->hashes[i] = scramble((uint64_t)i);
    }
    return MS_OK;
}

ms_error msi_endgame_solve(msi_position *position, msi_tally layouts, int *spot)
{
    endgame e = {.work = position->work};
    set all;

    if (msi_tally_ratio(layouts, msi_tally_of(MAX_LAYOUTS)) > 1)
        return MS_ERR_TOO_COMPLEX;

    /* One more, since the count was rounded. */
    ms_error error = msi_layouts_list(position, MAX_LAYOUTS + 1, &e.layouts);
    if (!error)
        error = prepare(&e, position, &all);
    if (error)
        return error;

    /* If no dig is useful, any cell will do: each is safe in some layout, and one can be won. */
    int best_cell = 0;
    search(&e, all, UINT64_MAX >> (MSI_LAYOUTS_MAX_CELLS - e.layouts.cell_count), 0, &best_cell);
    *spot = e.layouts.spots[best_cell];
    return e.work->steps >= 0 ? MS_OK : MS_ERR_TOO_COMPLEX;
}
