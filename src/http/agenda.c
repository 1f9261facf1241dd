#include "http/agenda.h"

#include <stddef.h>

/* Joins two heaps along their right edges, swapping sides on the way to keep those edges short. */
static chore *merge(chore *one, chore *other)
{
    chore *merged;
    chore **slot = &merged;

    while (one && other) {
        chore *earlier = other->due_us < one->due_us ? other : one;

        other = earlier == one ? other : one;
        one = earlier->right;
        earlier->right = earlier->left;
        *slot = earlier;
        slot = &earlier->left;
    }
    *slot = one ? one : other;
    return merged;
}

void agenda_add(agenda *plan, chore *added, int64_t due_us)
{
    *added = (chore){.run = added->run, .due_us = due_us};
    plan->first = merge(plan->first, added);
    plan->count++;
}

chore *agenda_take(agenda *plan, int64_t by_us)
{
    chore *taken = plan->first;

    if (!taken || taken->due_us > by_us)
        return NULL;
    plan->first = merge(taken->left, taken->right);
    plan->count--;
    return taken;
}
