/* What one call into the solver may spend: steps, and scratch memory that is freed like a stack. */
#ifndef SOLVER_WORK_H
#define SOLVER_WORK_H

#include <minesweeper/error.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct msi_chunk msi_chunk;

/* A point in the scratch memory to come back to. */
typedef struct msi_scratch {
    msi_chunk *chunk;
    char *next;
    size_t room;
} msi_scratch;

/* Starts as zeros, but for `steps`. */
typedef struct msi_work {
    int64_t steps; /* left to spend; a step is a few nanoseconds */
    msi_scratch scratch;
    ms_error refusal; /* why msi_work_take() last returned NULL */
} msi_work;

/* Returns false once the budget is overdrawn. */
static inline bool msi_work_spend(msi_work *work, int64_t steps)
{
    work->steps -= steps;
    return work->steps >= 0;
}

/* For msi_work_take(): starts a chunk with room for `bytes`. */
bool msi_work_grow(msi_work *work, size_t bytes);

/* Uninitialised room for `count` items, or NULL. */
static inline void *msi_work_take(msi_work *work, int count, size_t item_size)
{
    const size_t alignment = _Alignof(max_align_t);
    size_t bytes = ((size_t)count * item_size + alignment - 1) / alignment * alignment;

    if (bytes >= work->scratch.room && !msi_work_grow(work, bytes))
        return NULL;

    void *taken = work->scratch.next;
    work->scratch.next += bytes;
    work->scratch.room -= bytes;
    return taken;
}

void *msi_work_take_zeroed(msi_work *work, int count, size_t item_size);

/* Gives back all that was taken since `work->scratch` had the value `earlier`. */
void msi_work_release(msi_work *work, msi_scratch earlier);

void msi_work_free(msi_work *work);

#endif
