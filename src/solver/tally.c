#include "solver/tally.h"

#include <float.h>

msi_tally msi_tally_sum(msi_tally a, msi_tally b)
{
    if (msi_tally_is_zero(b))
        return a;
    if (msi_tally_is_zero(a))
        return b;

    msi_tally large = a.exponent > b.exponent ? a : b;
    msi_tally small = a.exponent > b.exponent ? b : a;
    if (small.exponent == large.exponent)
        large.digit += small.digit;
    else if (small.exponent == large.exponent - 1)
        large.digit += small.digit / MSI_TALLY_BASE;
    return msi_tally_carry(large);
}

msi_tally msi_tally_scale(msi_tally tally, double numerator, double denominator)
{
    tally.digit *= numerator / denominator;
    if (tally.digit < 1 && tally.exponent > 0)
        return (msi_tally){tally.digit * MSI_TALLY_BASE, tally.exponent - 1};
    return msi_tally_carry(tally);
}

double msi_tally_ratio(msi_tally part, msi_tally whole)
{
    double ratio = part.digit / whole.digit;

    for (int exponent = part.exponent; exponent < whole.exponent; exponent++)
        ratio /= MSI_TALLY_BASE;
    for (int exponent = part.exponent; exponent > whole.exponent; exponent--)
        ratio *= MSI_TALLY_BASE;
    return ratio;
}

double msi_tally_chance(msi_tally yes, msi_tally no)
{
    const double nearly_certain = 1 - DBL_EPSILON / 2;

    if (msi_tally_is_zero(yes))
        return 0;
    if (msi_tally_is_zero(no))
        return 1;

    double chance = msi_tally_ratio(yes, msi_tally_sum(yes, no));
    if (chance < DBL_MIN)
        return DBL_MIN;
    return chance > nearly_certain ? nearly_certain : chance;
}

msi_tally msi_tally_choose(int n, int k)
{
    msi_tally ways = msi_tally_of(1);
    int fewer = k < n - k ? k : n - k;

    for (int i = 0; i < fewer; i++)
        ways = msi_tally_scale(ways, n - i, i + 1);
    return ways;
}
