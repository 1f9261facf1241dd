/*
 * What is known about a board, kept up to date as cells are settled and opened, with a trail so
 * that a supposition can be taken back. Cells are addressed as spots: indexes into a grid with a
 * margin of two, so that no walk over neighbours needs a bounds check.
 */
#ifndef SOLVER_POSITION_H
#define SOLVER_POSITION_H

#include "solver/work.h"

#include <minesweeper/board.h>

#include <stdlib.h>

typedef enum msi_state {
    MSI_MARGIN,
    MSI_UNKNOWN,
    MSI_MINE,
    MSI_SAFE,   /* but its number is not known */
    MSI_NUMBER, /* opened */
} msi_state;

/* Cells around a spot: three rows of bits, a byte apart, so that a shift moves the whole set. */
typedef uint32_t msi_ring;

enum {
    MSI_RING_STRIDE = 8,
    MSI_RING_LAST_BIT = 2 * MSI_RING_STRIDE + 2,
};

typedef struct msi_square {
    msi_ring unknown;
    uint8_t unknown_count;
    int8_t need;    /* its number, or 0 until opened, less the known mines around it */
    uint8_t state;  /* an msi_state */
    uint8_t queued; /* a bit for each queue that holds it */
} msi_square;

typedef struct msi_spots {
    int *at;
    int count;
} msi_spots;

/* Changed numbers wait in the first queue if they are decided, else in the second. */
typedef enum msi_queue {
    MSI_SINGLES,
    MSI_PAIRS,
    MSI_QUEUES,
} msi_queue;

typedef struct msi_position {
    msi_work *work;
    ms_size size;
    int stride, spot_count;
    int offsets[MSI_RING_LAST_BIT + 1]; /* from a spot to the cell of each bit of its ring */
    msi_square *squares;
    int unknown_count, mines_left;
    msi_spots settled; /* in order: the trail */
    msi_spots numbers; /* every number that touches an unknown cell, and some that once did */
    msi_spots queues[MSI_QUEUES];
} msi_position;

/* A point on the trail to come back to. */
typedef struct msi_moment {
    int settled, numbers;
} msi_moment;

/* Makes a position with every cell unknown, in the work's scratch memory. */
ms_error msi_position_init(msi_position *position, ms_size size, msi_work *work);

/* Makes every cell unknown again. */
void msi_position_clear(msi_position *position);

/*
 * Makes the position that a view shows. Any mine total is taken. MS_ERR_IMPOSSIBLE if a number
 * is more than the unopened cells around it.
 */
ms_error msi_position_load(msi_position *position, const ms_view *view, msi_work *work);

/* Settles an unknown cell as MSI_MINE or MSI_SAFE. */
void msi_position_settle(msi_position *position, int spot, msi_state state);

/* Gives a safe cell its number. */
void msi_position_open(msi_position *position, int spot, int number);

/* Corrects the numbers around an unknown cell that gained (1) or lost (-1) a mine. */
void msi_position_renumber(msi_position *position, int spot, int change);

/* Drops the numbers that have nothing left to tell. No earlier moment can be returned to. */
void msi_position_prune(msi_position *position);

/* Takes back all that was settled and opened since `moment`, and empties the queues. */
void msi_position_undo(msi_position *position, msi_moment moment);

static inline msi_moment msi_position_now(const msi_position *position)
{
    return (msi_moment){position->settled.count, position->numbers.count};
}

static inline int msi_position_spot(const msi_position *position, ms_cell cell)
{
    return (cell.row + 2) * position->stride + cell.col + 2;
}

static inline ms_cell msi_position_cell(const msi_position *position, int spot)
{
    return (ms_cell){spot / position->stride - 2, spot % position->stride - 2};
}

/* A spot's index in an array of cells, row by row. */
static inline int msi_position_index(const msi_position *position, int spot)
{
    return ms_size_index(position->size, msi_position_cell(position, spot));
}

/* Whether two cells are neighbours, or the same. */
static inline bool msi_position_are_near(const msi_position *position, int a, int b)
{
    int apart = abs(a - b);

    return apart <= 1 || abs(apart - position->stride) <= 1;
}

static inline int msi_squared_distance(ms_cell a, ms_cell b)
{
    return (a.row - b.row) * (a.row - b.row) + (a.col - b.col) * (a.col - b.col);
}

static inline bool msi_square_is_live_number(msi_square square)
{
    return (square.state == MSI_NUMBER) & (square.unknown != 0);
}

/* The bit of each of the eight neighbours. That of a cell, seen from its neighbour, mirrors it. */
static inline int msi_ring_bit(int neighbour)
{
    static const uint8_t bits[8] = {0, 1, 2, 8, 10, 16, 17, 18};

    return bits[neighbour];
}

static inline msi_ring msi_ring_mirror(int bit)
{
    return (msi_ring)1 << (MSI_RING_LAST_BIT - bit);
}

/* The opened cells around a spot. */
static inline msi_ring msi_position_numbers_around(const msi_position *position, int spot)
{
    msi_ring numbers = 0;

#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        int bit = msi_ring_bit(i);

        numbers |= (msi_ring)(position->squares[spot + position->offsets[bit]].state == MSI_NUMBER)
                   << bit;
    }
    return numbers;
}

/* Removes one cell from a ring around `centre`, and returns its spot. */
static inline int msi_position_pop_ring(const msi_position *position, int centre, msi_ring *ring)
{
    int bit = __builtin_ctz(*ring);

    *ring &= *ring - 1;
    return centre + position->offsets[bit];
}

/* Whether a number settles all of its unknown cells by itself, or else cannot be met. */
static inline bool msi_square_is_decided(msi_square number)
{
    return (number.need <= 0) | (number.need >= number.unknown_count);
}

/* Queues a number that has changed, unless it is finished. This is the hot path: no branches. */
static inline void msi_position_enqueue(msi_position *position, int spot)
{
    msi_square *number = &position->squares[spot];
    unsigned queue_bit = msi_square_is_decided(*number) ? 1U << MSI_SINGLES : 1U << MSI_PAIRS;
    unsigned is_unfinished = (number->unknown_count | number->need) != 0;
    unsigned adding = is_unfinished * queue_bit & ~number->queued;

    number->queued |= (uint8_t)adding;
#pragma GCC unroll 2
    for (msi_queue queue = 0; queue < MSI_QUEUES; queue++) {
        msi_spots *spots = &position->queues[queue];
        int count = spots->count;

        spots->at[count] = spot;
        spots->count = count + (int)(adding >> queue & 1);
    }
}

/* Takes a spot from a queue that is not empty. */
static inline int msi_position_dequeue(msi_position *position, msi_queue queue)
{
    msi_spots *spots = &position->queues[queue];
    int spot = spots->at[--spots->count];

    position->squares[spot].queued &= (uint8_t) ~(1U << queue);
    return spot;
}

#endif
