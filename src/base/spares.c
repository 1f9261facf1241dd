#include "base/spares.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    SHELVES = SPARES_LARGEST / SPARES_STEP
};

typedef struct shelf {
    int count;
    void *blocks[SPARES_OF_A_SIZE];
} shelf;

static _Thread_local shelf shelves[SHELVES];
static _Thread_local bool is_open;

void spares_open(void)
{
    is_open = true;
}

void spares_close(void)
{
    is_open = false;
    for (shelf *each = shelves; each < shelves + SHELVES; each++) {
        while (each->count > 0)
            free(each->blocks[--each->count]);
    }
}

/* NULL if blocks of this size are not kept. */
static shelf *shelf_for(size_t size)
{
    size_t index = (size - 1) / SPARES_STEP; /* 0 wraps round, past the last shelf */

    return is_open && index < SHELVES ? &shelves[index] : NULL;
}

void *spares_take(size_t size)
{
    shelf *from = shelf_for(size);

    return from && from->count > 0 ? from->blocks[--from->count] : malloc(spares_round(size));
}

void spares_give(void *block, size_t size)
{
    shelf *to = shelf_for(size);

    if (block && to && to->count < SPARES_OF_A_SIZE)
        to->blocks[to->count++] = block;
    else
        free(block);
}
