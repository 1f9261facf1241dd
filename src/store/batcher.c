#include "store/batcher.h"

#include "base/clock.h"
#include "store/backend.h"

#include <sched.h>
#include <time.h>

static void wait_until(batcher *queue, int64_t deadline_us)
{
    struct timespec until = {0};
    int64_t wait_us = deadline_us - clock_monotonic_us();

    if (wait_us <= 0)
        return;
    (void)clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + wait_us * 1000;
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&queue->wake, &queue->mutex, &until);
}

static store_request *cut_batch(batcher *queue)
{
    store_request *batch = queue->first;
    store_request **rest = &batch;

    for (size_t taken = 0; *rest && taken < queue->duties->batch_limit; taken++)
        rest = &(*rest)->next;
    queue->first = *rest;
    *rest = NULL;
    if (!queue->first)
        queue->end = &queue->first;
    return batch;
}

/* Waits for a batch, which is NULL if none came by the deadline. False means stop. */
static bool take_batch(batcher *queue, int64_t deadline_us, store_request **batch)
{
    pthread_mutex_lock(&queue->mutex);
    if (!queue->first && !queue->stopping)
        wait_until(queue, deadline_us);
    *batch = cut_batch(queue);
    bool running = !queue->stopping;
    pthread_mutex_unlock(&queue->mutex);
    return running;
}

static void *run(void *argument)
{
    batcher *queue = argument;
    const batcher_duties *duties = queue->duties;
    int64_t next_tick_us = 0;
    bool behind = false;
    store_request *batch;

    /* Both are hints. A batch thread does not preempt the one that wakes it, so batches fill. */
    (void)pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    (void)pthread_setname_np(pthread_self(), duties->name);

    while (take_batch(queue, behind ? 0 : next_tick_us, &batch)) {
        int64_t began_us = clock_monotonic_us();
        bool tick = began_us >= next_tick_us;

        if (tick)
            next_tick_us = began_us + (int64_t)BATCHER_TICK_MS * 1000;
        if (batch) {
            duties->serve(queue->db, batch);
            store_answer(queue->db, batch, clock_monotonic_us() - began_us);
        }
        behind = duties->upkeep && duties->upkeep(queue->db, tick || behind);
    }
    return NULL;
}

bool batcher_start(batcher *queue, const batcher_duties *duties, store *db, failure *why)
{
    pthread_condattr_t monotonic;

    *queue = (batcher){.duties = duties, .db = db, .end = &queue->first};
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&queue->wake, &monotonic);
    pthread_condattr_destroy(&monotonic);

    int error = pthread_create(&queue->thread, NULL, run, queue);
    if (error == 0)
        return true;
    queue->duties = NULL;
    return failure_set(why, "cannot start a storage thread: %s", strerror(error));
}

void batcher_add(batcher *queue, store_request *request)
{
    request->next = NULL;
    pthread_mutex_lock(&queue->mutex);
    if (!queue->first)
        pthread_cond_signal(&queue->wake);
    *queue->end = request;
    queue->end = &request->next;
    pthread_mutex_unlock(&queue->mutex);
}

void batcher_stop(batcher *queue)
{
    if (!queue->duties)
        return;
    pthread_mutex_lock(&queue->mutex);
    queue->stopping = true;
    pthread_cond_signal(&queue->wake);
    pthread_mutex_unlock(&queue->mutex);
    pthread_join(queue->thread, NULL);
    pthread_cond_destroy(&queue->wake);
    pthread_mutex_destroy(&queue->mutex);
}
