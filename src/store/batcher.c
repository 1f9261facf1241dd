#include "store/batcher.h"

#include "base/clock.h"
#include "base/hash_slot.h"
#include "base/wakeups.h"
#include "store/backend.h"

#include <time.h>

batch batch_split(batch *whole, bool (*test)(store_request *request))
{
    store_request *passed[BATCH_LIMIT];
    size_t count = 0;

    for (size_t i = 0; i < whole->count; i++) {
        if (test(whole->requests[i]))
            passed[count++] = whole->requests[i];
        else
            whole->requests[i - count] = whole->requests[i];
    }
    whole->count -= count;
    memcpy(whole->requests + whole->count, passed, count * sizeof(store_request *));
    return (batch){whole->requests + whole->count, count};
}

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

static void append(request_line *line, store_request *request)
{
    request->next = NULL;
    *(line->first ? line->end : &line->first) = request;
    line->end = &request->next;
}

static store_request *take(request_line *line, store_request **link)
{
    store_request *taken = *link;

    *link = taken->next;
    if (!*link)
        line->end = link;
    return taken;
}

static client_backlog *backlog_of(batcher *queue, const store_request *request)
{
    return &queue->backlogs[hash_slot(request->client, BATCHER_CLIENT_BITS)];
}

static void add_in_turn(batcher *queue, store_request *request)
{
    client_backlog *own = backlog_of(queue, request);

    append(own->is_queued ? &own->later : &queue->waiting, request);
    own->is_queued = true;
}

/* Its client's next request goes to the back of the queue. */
static store_request *take_in_turn(batcher *queue)
{
    store_request *taken = take(&queue->waiting, &queue->waiting.first);
    client_backlog *own = backlog_of(queue, taken);

    own->is_queued = own->later.first != NULL;
    if (own->is_queued)
        append(&queue->waiting, take(&own->later, &own->later.first));
    return taken;
}

/* Tasks get half of a batch at most, since those that are put off come back to the front. */
static void take_together(batcher *queue, batch *work)
{
    size_t limit = queue->duties->batch_limit;
    size_t tasks = 0;

    for (store_request **link = &queue->waiting.first; *link && work->count < limit;) {
        if ((*link)->kind == REQUEST_WRITING_TASK && ++tasks > limit / 2)
            link = &(*link)->next;
        else
            work->requests[work->count++] = take(&queue->waiting, link);
    }
}

/* Waits for a batch, which is empty if none came by the deadline. False means stop. */
static bool take_batch(batcher *queue, int64_t deadline_us, batch *work)
{
    pthread_mutex_lock(&queue->mutex);
    if (!queue->waiting.first && !queue->is_stopping && !queue->is_roused)
        wait_until(queue, deadline_us);
    queue->is_roused = false;
    work->count = 0;
    if (queue->duties->batch_limit > 1)
        take_together(queue, work);
    else if (queue->waiting.first)
        work->requests[work->count++] = take_in_turn(queue);
    bool is_running = !queue->is_stopping;
    pthread_mutex_unlock(&queue->mutex);
    return is_running;
}

static bool is_put_off(store_request *request)
{
    return request->result == STORE_PUT_OFF;
}

/* To the front and in order, so that no later task overtakes them. */
static void put_back(batcher *queue, batch unserved)
{
    if (unserved.count == 0)
        return;
    pthread_mutex_lock(&queue->mutex);
    if (!queue->waiting.first)
        queue->waiting.end = &unserved.requests[unserved.count - 1]->next;
    while (unserved.count > 0) {
        store_request *request = unserved.requests[--unserved.count];

        request->next = queue->waiting.first;
        queue->waiting.first = request;
    }
    pthread_mutex_unlock(&queue->mutex);
}

static void *run(void *argument)
{
    const batcher_thread *self = argument;
    batcher *queue = self->queue;
    const batcher_duties *duties = queue->duties;
    store_request *requests[BATCH_LIMIT];
    batch work = {.requests = requests};
    int64_t next_tick_us = 0;
    bool is_behind = false;

    (void)pthread_setname_np(pthread_self(), duties->name);

    while (take_batch(queue, is_behind ? 0 : next_tick_us, &work)) {
        int64_t began_us = clock_monotonic_us();
        bool tick = began_us >= next_tick_us;

        if (tick)
            next_tick_us = began_us + (int64_t)BATCHER_TICK_MS * 1000;
        if (work.count > 0) {
            duties->serve(queue->db, self->connection, work);
            put_back(queue, batch_split(&work, is_put_off));
            store_answer(queue->db, work, clock_monotonic_us() - began_us);
        }
        is_behind =
            duties->upkeep && duties->upkeep(queue->db, self->connection, tick || is_behind);
    }
    return NULL;
}

static void ready(batcher *queue, const batcher_duties *duties, store *db)
{
    pthread_condattr_t monotonic;

    *queue = (batcher){.duties = duties, .db = db};
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&queue->wake, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

bool batcher_start(batcher *queue, const batcher_duties *duties, store *db, sql *connection,
                   failure *why)
{
    if (!queue->duties)
        ready(queue, duties, db);

    batcher_thread *started = &queue->threads[queue->thread_count];
    *started = (batcher_thread){.queue = queue, .connection = connection};

    int error = pthread_create(&started->thread, NULL, run, started);
    if (error != 0)
        return failure_set(why, "cannot start a storage thread: %s", strerror(error));
    queue->thread_count++;
    return true;
}

static void wake(void *sleeper)
{
    pthread_cond_signal(&((batcher *)sleeper)->wake);
}

void batcher_add(batcher *queue, store_request *request)
{
    pthread_mutex_lock(&queue->mutex);
    if (queue->duties->batch_limit == 1) {
        request->queued_us = clock_monotonic_us();
        add_in_turn(queue, request);
        wake(queue); /* a thread for each request */
    } else {
        append(&queue->waiting, request);
        wakeups_send(wake, queue);
    }
    pthread_mutex_unlock(&queue->mutex);
}

void batcher_rouse(batcher *queue)
{
    pthread_mutex_lock(&queue->mutex);
    queue->is_roused = true;
    pthread_cond_signal(&queue->wake);
    pthread_mutex_unlock(&queue->mutex);
}

void batcher_stop(batcher *queue)
{
    if (!queue->duties)
        return;
    pthread_mutex_lock(&queue->mutex);
    queue->is_stopping = true;
    pthread_cond_broadcast(&queue->wake);
    pthread_mutex_unlock(&queue->mutex);
    for (size_t i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i].thread, NULL);
}

void batcher_free(batcher *queue)
{
    if (!queue->duties)
        return;
    pthread_cond_destroy(&queue->wake);
    pthread_mutex_destroy(&queue->mutex);
}
