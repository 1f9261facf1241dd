#include "base/pool.h"

#include "base/clock.h"
#include "base/metrics.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    WORKER_NICENESS = 10
};

typedef struct worker {
    pool *team;
    pthread_t thread;
    bool is_busy;
    uint64_t owner; /* of the task that it is busy with */
} worker;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pool_task *queue; /* ordered by turn */
    int queued;
    uint64_t turn; /* the latest that a task has been taken from */
    bool stopping;

    histogram task_time;
    int size;
    int started;
    worker threads[];
};

static bool may_start(const pool *workers, const pool_task *task)
{
    int held = 0;

    for (const worker *each = workers->threads; each < workers->threads + workers->size; each++)
        held += each->is_busy && each->owner == task->owner;
    return held == 0 || held < workers->size - 1;
}

/* The link to the first task that may start, or else the one at the queue's end. */
static pool_task **find_task(pool *workers)
{
    pool_task **link = &workers->queue;

    while (*link && !may_start(workers, *link))
        link = &(*link)->next;
    return link;
}

/* Waits for a task; NULL once the pool is stopping and has none left for this worker. */
static pool_task *take_task(worker *self)
{
    pool *workers = self->team;
    pool_task **link;

    pthread_mutex_lock(&workers->lock);
    self->is_busy = false;
    while (!*(link = find_task(workers)) && !workers->stopping)
        pthread_cond_wait(&workers->changed, &workers->lock);

    pool_task *task = *link;
    if (task) {
        *link = task->next;
        workers->queued--;
        if (task->turn > workers->turn)
            workers->turn = task->turn;
        self->is_busy = true;
        self->owner = task->owner;
    }
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static void *run_worker(void *context)
{
    worker *self = context;

    /* Where cores are short, the event loops come first. Failing that costs only latency. */
    (void)setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS);

    for (pool_task *task; (task = take_task(self));) {
        int64_t began_us = clock_thread_cpu_us();
        task->work(task);
        int64_t spent_us = clock_thread_cpu_us() - began_us;

        histogram_observe(&self->team->task_time, &histogram_latency, (uint64_t)spent_us);
        task->spent_us += spent_us;
        task->done(task);
    }
    return NULL;
}

pool *pool_start(int threads, failure *why)
{
    pool *workers = calloc(1, sizeof *workers + (size_t)threads * sizeof workers->threads[0]);

    if (!workers) {
        failure_set(why, "out of memory");
        return NULL;
    }
    workers->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    workers->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    workers->size = threads;
    for (; workers->started < threads; workers->started++) {
        worker *added = &workers->threads[workers->started];

        added->team = workers;
        int error = pthread_create(&added->thread, NULL, run_worker, added);
        if (error) {
            failure_set(why, "cannot start a worker thread: %s", strerror(error));
            pool_stop(workers);
            return NULL;
        }
    }
    return workers;
}

void pool_stop(pool *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);

    for (int i = 0; i < workers->started; i++)
        pthread_join(workers->threads[i].thread, NULL);
    free(workers);
}

/* Places the task one turn after its owner's last, or else at the end of the current turn. */
static bool enqueue(pool *workers, pool_task *task)
{
    int owned = 0;

    task->turn = workers->turn;
    for (const pool_task *queued = workers->queue; queued; queued = queued->next) {
        if (queued->owner == task->owner) {
            owned++;
            task->turn = queued->turn + 1;
        }
    }
    if (workers->queued >= POOL_QUEUE_LIMIT || owned >= POOL_OWNER_LIMIT)
        return false;

    pool_task **link = &workers->queue;
    while (*link && (*link)->turn <= task->turn)
        link = &(*link)->next;
    task->next = *link;
    *link = task;
    workers->queued++;
    return true;
}

bool pool_submit(pool *workers, pool_task *task)
{
    pthread_mutex_lock(&workers->lock);
    bool accepted = enqueue(workers, task);
    if (accepted)
        pthread_cond_signal(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    return accepted;
}

void pool_add_metrics(pool *workers, buffer *out)
{
    pthread_mutex_lock(&workers->lock);
    int queued = workers->queued;
    pthread_mutex_unlock(&workers->lock);

    metrics_add_gauge(out, "worker_queue_tasks", "Tasks waiting for a worker.", (uint64_t)queued);
    metrics_declare(out, "worker_task_seconds", "histogram", "CPU time of a worker's task.");
    metrics_add_histogram(out, "worker_task_seconds", NULL, &workers->task_time,
                          &histogram_latency);
}
