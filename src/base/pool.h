/*
 * Worker threads for what is too slow for an event loop. The queue is bounded, and its owners take
 * turns. No owner has all of several workers, so one client's backlog does not delay
 * another's first task.
 *
 * An owner that has lately had over a hundredth of a core is greedy. Its tasks give way to every
 * other thread, and all the greedy owners together leave one worker free.
 */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/buffer.h"
#include "base/failure.h"

enum {
    POOL_QUEUE_LIMIT = 512,
    POOL_OWNER_LIMIT = 128,
};

typedef struct pool pool;

typedef struct pool_owner {
    uint64_t client;
    bool is_limited; /* if not, it never counts as greedy */
} pool_owner;

typedef struct pool_task {
    void (*work)(struct pool_task *task);
    void (*done)(struct pool_task *task); /* follows `work` on its thread, and may free the task */
    pool_owner owner;
    int64_t spent_us; /* the CPU time of `work` is added here */
    bool is_late;     /* set for `work`: see pool_set_deadline() */

    struct pool_task *next; /* the pool's */
    uint64_t turn;          /* the pool's */
} pool_task;

pool *pool_start(int threads, failure *why);

/* A task that begins later than this from now `is_late`, and skips whatever may be refused. */
void pool_set_deadline(pool *workers, int delay_ms);

/* Finishes every queued task, then frees the pool. */
void pool_stop(pool *workers);

/* False if the queue, or the owner's share of it, is full. */
bool pool_submit(pool *workers, pool_task *task);

void pool_add_metrics(pool *workers, buffer *out);

#endif
