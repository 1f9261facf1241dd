#include "api/json_memory.h"

#include <jansson.h>

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static _Thread_local struct {
    size_t used;
    size_t live; /* pieces not yet freed; when none is left, the block is empty again */
    alignas(max_align_t) char bytes[16 * 1024];
} block;

static void *take(size_t size)
{
    if (size >= sizeof block.bytes - block.used)
        return malloc(size);

    void *piece = block.bytes + block.used;
    block.used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    block.live++;
    return piece;
}

static void give_back(void *piece)
{
    if ((uintptr_t)piece - (uintptr_t)block.bytes >= sizeof block.bytes)
        free(piece);
    else if (--block.live == 0)
        block.used = 0;
}

void json_memory_install(void)
{
    json_set_alloc_funcs(take, give_back);
    json_object_seed(0); /* or the first two requests would race to do it */
}
