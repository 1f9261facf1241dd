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

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pool_task *queue; /* ordered by turn */
    int queued;
    uint64_t turn; /* of the task last taken */
    bool stopping;

    histogram task_time;
    int thread_count;
    pthread_t threads[];
};

/* Waits for a task; NULL once the pool is stopping and has none left. */
static pool_task *take_task(pool *workers)
{
    pthread_mutex_lock(&workers->lock);
    while (!workers->queue && !workers->stopping)
        pthread_cond_wait(&workers->changed, &workers->lock);

    pool_task *task = workers->queue;
    if (task) {
        workers->queue = task->next;
        workers->queued--;
        workers->turn = task->turn;
    }
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static void *run_worker(void *context)
{
    pool *workers = context;

    /* Where cores are short, the event loops come first. Failing that costs only latency. */
    (void)setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS);

    for (pool_task *task; (task = take_task(workers));) {
        int64_t began_us = clock_thread_cpu_us();
        task->work(task);
        int64_t spent_us = clock_thread_cpu_us() - began_us;

        histogram_observe(&workers->task_time, &histogram_latency, (uint64_t)spent_us);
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
    for (; workers->thread_count < threads; workers->thread_count++) {
        int error =
            pthread_create(&workers->threads[workers->thread_count], NULL, run_worker, workers);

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

    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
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
