#include "base/pool.h"

#include "base/background.h"
#include "base/clock.h"
#include "base/hash_slot.h"
#include "base/metrics.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    WORKER_NICENESS = 10,
    /*
     * Work is paid for with waiting, and a greedy owner is one in debt. The kernel may let a worker
     * finish before a loop that wakes, so over a hundredth of a core would show in others' p99.
     */
    DEBT_PER_WORK = 100,
    FREE_DEBT_US = 1000 * 1000,
    MOST_DEBT_US = 10 * 1000 * 1000,
    OWNER_SLOT_BITS = 10, /* owners that share a slot count as one, which does little harm */
};

typedef struct worker {
    pool *team;
    pthread_t thread;
    bool is_busy;
    uint64_t client; /* these two are of the task that it is busy with */
    bool gives_way;
} worker;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pool_task *queue; /* ordered by turn */
    int queued;
    uint64_t turn; /* the latest that a task has been taken from */
    int64_t deadline_us;
    bool stopping;
    int64_t paid_at_us[1 << OWNER_SLOT_BITS];

    histogram task_time;
    int size;
    int started;
    worker threads[];
};

static bool is_greedy(const pool *workers, pool_owner owner)
{
    return owner.is_limited && workers->paid_at_us[hash_slot(owner.client, OWNER_SLOT_BITS)] >
                                   clock_monotonic_us() + FREE_DEBT_US;
}

static void note_work(pool *workers, pool_owner owner, int64_t spent_us)
{
    int64_t *paid_at_us = &workers->paid_at_us[hash_slot(owner.client, OWNER_SLOT_BITS)];
    int64_t now_us = clock_monotonic_us();

    pthread_mutex_lock(&workers->lock);
    int64_t debt_us = (*paid_at_us > now_us ? *paid_at_us - now_us : 0) + DEBT_PER_WORK * spent_us;
    *paid_at_us = now_us + (debt_us < MOST_DEBT_US ? debt_us : MOST_DEBT_US);
    pthread_mutex_unlock(&workers->lock);
}

static bool may_start(const pool *workers, const pool_task *task)
{
    bool gives_way = is_greedy(workers, task->owner);
    int held = 0;

    for (const worker *each = workers->threads; each < workers->threads + workers->size; each++)
        held +=
            each->is_busy && (each->client == task->owner.client || (gives_way && each->gives_way));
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
        task->is_late = clock_monotonic_us() > workers->deadline_us;
        self->is_busy = true;
        self->client = task->owner.client;
        self->gives_way = is_greedy(workers, task->owner);
    }
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static void work_and_time(void *context)
{
    pool_task *task = context;
    int64_t began_us = clock_thread_cpu_us();

    task->work(task);
    task->spent_us += clock_thread_cpu_us() - began_us;
}

/* Where cores are short, the event loops come first. Failing that costs only latency. */
static void give_way_to_loops(void)
{
    id_t thread = (id_t)gettid();
    int inherited = getpriority(PRIO_PROCESS, thread);

    /* Never below 10: the systemd unit lets an idle task come back only that far. */
    (void)setpriority(PRIO_PROCESS, thread, (inherited > 0 ? inherited : 0) + WORKER_NICENESS);
}

static void *run_worker(void *context)
{
    worker *self = context;

    give_way_to_loops();
    for (pool_task *task; (task = take_task(self));) {
        int64_t earlier_us = task->spent_us;

        if (!self->gives_way || !background_run(work_and_time, task))
            work_and_time(task);

        int64_t spent_us = task->spent_us - earlier_us;
        histogram_observe(&self->team->task_time, &histogram_latency, (uint64_t)spent_us);
        note_work(self->team, task->owner, spent_us);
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
    workers->deadline_us = INT64_MAX;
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

void pool_set_deadline(pool *workers, int delay_ms)
{
    pthread_mutex_lock(&workers->lock);
    workers->deadline_us = clock_monotonic_us() + (int64_t)delay_ms * 1000;
    pthread_mutex_unlock(&workers->lock);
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
        if (queued->owner.client == task->owner.client) {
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
