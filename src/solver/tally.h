/*
 * A number of layouts. There can be 2^65000 of them, and the rarest kind may be the only one that
 * the mine total allows, so no common scale would do: each tally carries an exponent of its own.
 * Sums and products of tallies never overflow, and are zero only when the true count is.
 */
#ifndef SOLVER_TALLY_H
#define SOLVER_TALLY_H

#include <stdbool.h>

/* The product of two digits fits a double, and every count on an expert board is one digit. */
#define MSI_TALLY_BASE 0x1p500

typedef struct msi_tally {
    double digit; /* 0, or from 1 up to the base */
    int exponent;
} msi_tally;

/* Tallies by number of mines: `terms[0]` is for `fewest` of them. */
typedef struct msi_series {
    msi_tally *terms;
    int fewest, length;
} msi_series;

static inline msi_tally msi_tally_of(double whole_number)
{
    return (msi_tally){whole_number, 0};
}

static inline bool msi_tally_is_zero(msi_tally tally)
{
    return tally.digit == 0;
}

static inline msi_tally msi_tally_carry(msi_tally tally)
{
    if (tally.digit >= MSI_TALLY_BASE)
        return (msi_tally){tally.digit / MSI_TALLY_BASE, tally.exponent + 1};
    return tally;
}

/* For msi_tally_add_product(): the sum of two tallies whose exponents may differ. */
msi_tally msi_tally_sum(msi_tally a, msi_tally b);

static inline void msi_tally_add_product(msi_tally *sum, msi_tally a, msi_tally b)
{
    msi_tally product = {a.digit * b.digit, a.exponent + b.exponent};

    if (product.exponent == sum->exponent)
        *sum = msi_tally_carry((msi_tally){sum->digit + product.digit, sum->exponent});
    else
        *sum = msi_tally_sum(*sum, msi_tally_carry(product));
}

/* `tally` times a positive fraction of two small numbers. */
msi_tally msi_tally_scale(msi_tally tally, double numerator, double denominator);

/* `part` divided by `whole`, which is not zero; it overflows to infinity and underflows to 0. */
double msi_tally_ratio(msi_tally part, msi_tally whole);

/* The chance of `yes` against `no`: exactly 0 or 1 only if one of them is zero. */
double msi_tally_chance(msi_tally yes, msi_tally no);

/* The ways to choose `k` of `n`, for 0 <= k <= n. */
msi_tally msi_tally_choose(int n, int k);

#endif
