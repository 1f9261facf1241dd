#include "solver/work.h"

#include <stdlib.h>
#include <string.h>

enum {
#ifdef __SANITIZE_ADDRESS__
    CHUNK_BYTES = 0, /* a chunk for each request, so that the sanitizer sees its bounds */
#else
    CHUNK_BYTES = 96 << 10, /* holds an ordinary expert position, and is too small to be mapped */
#endif
    MAX_BYTES = 128 << 20,
};

struct msi_chunk {
    msi_chunk *previous;
    size_t bytes_so_far; /* in this chunk and those before it */
    max_align_t data[];
};

bool msi_work_grow(msi_work *work, size_t bytes)
{
    msi_chunk *previous = work->scratch.chunk;
    size_t held = previous ? previous->bytes_so_far : 0;
    size_t room = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;

    if (room > MAX_BYTES - held) {
        work->refusal = MS_ERR_TOO_COMPLEX;
        return false;
    }

    msi_chunk *chunk = malloc(sizeof *chunk + room);
    if (!chunk) {
        work->refusal = MS_ERR_MEMORY;
        return false;
    }
    chunk->previous = previous;
    chunk->bytes_so_far = held + room;
    work->scratch = (msi_scratch){chunk, (char *)chunk->data, room};
    return true;
}

void *msi_work_take_zeroed(msi_work *work, int count, size_t item_size)
{
    void *taken = msi_work_take(work, count, item_size);

    return taken ? memset(taken, 0, (size_t)count * item_size) : NULL;
}

void msi_work_release(msi_work *work, msi_scratch earlier)
{
    for (msi_chunk *chunk = work->scratch.chunk; chunk != earlier.chunk;) {
        msi_chunk *previous = chunk->previous;

        free(chunk);
        chunk = previous;
    }
    work->scratch = earlier;
}

void msi_work_free(msi_work *work)
{
    msi_work_release(work, (msi_scratch){0});
}
