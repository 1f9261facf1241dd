#include "solver/deduce.h"

enum {
    REACH = 2, /* numbers further apart share no cell */
    /* Moves a ring to the middle of a word, which then has room for any ring that it overlaps. */
    CENTRED = REACH * MSI_RING_STRIDE + REACH,
    STEPS_TO_PAIR = 24,
};

static void settle_ring(msi_position *position, int centre, msi_ring ring, msi_state state)
{
    while (ring)
        msi_position_settle(position, msi_position_pop_ring(position, centre, &ring), state);
}

bool msi_deduce_singles(msi_position *position)
{
    while (position->queues[MSI_SINGLES].count > 0) {
        int spot = msi_position_dequeue(position, MSI_SINGLES);
        msi_square number = position->squares[spot];

        if (number.need < 0 || number.need > number.unknown_count)
            return false;
        if (msi_square_is_decided(number))
            settle_ring(position, spot, number.unknown, number.need ? MSI_MINE : MSI_SAFE);
    }
    return true;
}

static int count_bits(uint64_t bits)
{
    int count = 0;

    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/*
 * If one number needs so many more mines than the other that they fill the cells it has to itself,
 * the shared cells hold all of the other's mines. Two numbers that are each undecided can prove
 * nothing else. `shift` places the ring of `b` as CENTRED does that of `a`.
 */
static bool settle_pair(msi_position *position, int a, int b, int shift)
{
    msi_square first = position->squares[a];
    msi_square second = position->squares[b];
    uint64_t shared = (uint64_t)first.unknown << CENTRED & (uint64_t)second.unknown << shift;

    if (!shared)
        return false;

    int shared_count = count_bits(shared);
    bool first_is_full = first.need - second.need == first.unknown_count - shared_count;
    bool second_is_full = second.need - first.need == second.unknown_count - shared_count;
    if (first_is_full == second_is_full) /* if both are, they say the same */
        return false;
    settle_ring(position, a, first.unknown & ~(msi_ring)(shared >> CENTRED),
                first_is_full ? MSI_MINE : MSI_SAFE);
    settle_ring(position, b, second.unknown & ~(msi_ring)(shared >> shift),
                first_is_full ? MSI_SAFE : MSI_MINE);
    return true;
}

/* Tries a number with each that is within reach, until a pair settles something. */
static bool settle_some_pair(msi_position *position, int spot)
{
    int corner = spot - REACH * position->stride - REACH;
    uint64_t partners = 0;

    msi_work_spend(position->work, STEPS_TO_PAIR);
    for (int row = 0; row <= 2 * REACH; row++) {
        const msi_square *squares = &position->squares[corner + row * position->stride];

#pragma GCC unroll 5
        for (int col = 0; col <= 2 * REACH; col++)
            partners |= (uint64_t)(squares[col].state == MSI_NUMBER && squares[col].need > 0)
                        << (row * MSI_RING_STRIDE + col);
    }
    for (partners &= ~((uint64_t)1 << CENTRED); partners; partners &= partners - 1) {
        int shift = __builtin_ctzll(partners);
        int partner = corner + shift / MSI_RING_STRIDE * position->stride + shift % MSI_RING_STRIDE;

        if (settle_pair(position, spot, partner, shift))
            return true;
    }
    return false;
}

bool msi_deduce_pairs(msi_position *position)
{
    bool consistent = msi_deduce_singles(position);

    while (consistent && position->queues[MSI_PAIRS].count > 0) {
        int spot = msi_position_dequeue(position, MSI_PAIRS);

        if (position->squares[spot].unknown && settle_some_pair(position, spot)) {
            msi_position_enqueue(position, spot);
            consistent = msi_deduce_singles(position);
        }
    }
    return consistent;
}
