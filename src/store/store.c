#include "store/backend.h"

#include "base/log.h"
#include "base/wakeups.h"
#include "store/inspection.h"

#include <stdlib.h>
#include <time.h>

static const histogram_scale batch_scale = {
    .bounds = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512},
    .unit = 1,
};

bool store_is_postgres_url(const char *location)
{
    return strstr(location, "postgresql://") == location ||
           strstr(location, "postgres://") == location;
}

#ifndef WITH_POSTGRESQL
#define NO_POSTGRES "this build has no PostgreSQL support: install libpq and build again"

static bool refuse_postgres(store *db, failure *why)
{
    (void)db;
    return failure_set(why, NO_POSTGRES);
}

const store_backend postgres_backend = {.open = refuse_postgres};

bool postgres_check(const char *url, store_inspector *told, failure *why)
{
    (void)url, (void)told;
    return failure_set(why, NO_POSTGRES);
}

bool store_copy(const char *location, const char *to_url,
                void (*progress)(int64_t done, int64_t total), failure *why)
{
    (void)location, (void)to_url, (void)progress;
    return failure_set(why, NO_POSTGRES);
}
#endif

store *store_open(const store_options *options, const store_listener *listener, failure *why)
{
    const store_backend *backend =
        store_is_postgres_url(options->location) ? &postgres_backend : &sqlite_backend;
    store *db = malloc(sizeof *db);

    if (!db) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *db = (store){.backend = backend, .options = *options, .listener = *listener, .ready = true};
    if (!backend->open(db, why)) {
        store_close(db);
        return NULL;
    }
    return db;
}

void store_close(store *db)
{
    db->closing = true;
    /* An answer on one batcher may queue a request on another, so all must fall quiet together. */
    while (db->unanswered > 0)
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    for (size_t i = 0; i < COUNT_OF(db->batchers); i++)
        batcher_stop(&db->batchers[i]);
    for (size_t i = 0; i < COUNT_OF(db->batchers); i++)
        batcher_free(&db->batchers[i]);
    if (db->state)
        db->backend->close(db);
    store_log_removals(db);
    buffer_free(&db->mistimed);
    free(db);
}

bool store_is_shared(const store *db)
{
    return db->backend->shared;
}

bool store_is_ready(const store *db)
{
    return db->ready;
}

static void queue(store *db, store_request *request, request_kind kind)
{
    request->kind = (int)kind;
    request->result = STORE_UNAVAILABLE; /* until a back end says otherwise */
    db->unanswered++;
    batcher_add(db->routes[kind], request);
}

void store_queue_commit(store *db, store_commit *commit)
{
    request_kind plain = commit->revision == 0 ? REQUEST_START : REQUEST_MOVE;
    bool is_plain = !commit->also || (commit->hits_mine && db->backend->shared);

    queue(db, &commit->request, is_plain ? plain : REQUEST_COMMIT_ALSO);
}

void store_queue_load(store *db, store_load *load)
{
    load->bytes = (buffer){0};
    load->record_rank = 0;
    queue(db, &load->request, REQUEST_LOAD);
}

void store_queue_task(store *db, store_task *task)
{
    task->spent_us = 0;
    queue(db, &task->request, task->writes ? REQUEST_WRITING_TASK : REQUEST_READING_TASK);
}

void store_announce(store *db, const id *changed)
{
    if (db->backend->shared)
        db->backend->announce(db, changed);
}

void store_answer(store *db, batch work, int64_t elapsed_us)
{
    size_t commits = 0;

    wakeups_hold();
    for (size_t i = 0; i < work.count; i++) {
        store_request *request = work.requests[i];

        commits += store_commit_of(request) != NULL;
        if (request->kind == REQUEST_AFTERMATH)
            request->result = STORE_OK; /* what it has failed to write, upkeep will */
        if (request->result == STORE_UNAVAILABLE || request->result == STORE_DAMAGED)
            counter_add(&db->failures, 1);
        if (request->result == STORE_CONFLICT)
            counter_add(&db->conflicts, 1);
        if (request->result == STORE_OK && store_defers_also(request))
            queue(db, request, REQUEST_AFTERMATH);
        else
            request->done(request);
    }
    wakeups_release();
    if (commits > 0) {
        histogram_observe(&db->batch_sizes, &batch_scale, commits);
        histogram_observe(&db->batch_times, &histogram_latency, (uint64_t)elapsed_us);
    }
    db->unanswered -= work.count;
}

void store_report_change(store *db, const id *game)
{
    db->unanswered++;
    if (!db->closing)
        db->listener.changed(db->listener.context, game);
    db->unanswered--;
}

void store_report_changes(store *db, const buffer *ids)
{
    for (size_t at = 0; at < ids->size; at += sizeof(id))
        store_report_change(db, (const id *)(ids->data + at));
}

void store_report_outage(store *db, const char *cause)
{
    if (atomic_exchange(&db->ready, false))
        log_event(LOG_LEVEL_ERROR, "storage is unavailable", LOG_TEXT("cause", cause));
}

void store_report_recovery(store *db)
{
    if (!atomic_exchange(&db->ready, true))
        log_event(LOG_LEVEL_INFO, "storage is available again");
}

void store_add_metrics(const store *db, buffer *out)
{
    static const char *const causes[REMOVAL_CAUSES] = {
        [REMOVED_EXPIRED] = "cause=\"expired\"",
        [REMOVED_ENDED] = "cause=\"evicted_ended\"",
        [REMOVED_IDLE] = "cause=\"evicted_idle\"",
    };

    metrics_add_gauge(out, "store_ready", "Whether the store takes writes.", db->ready);
    metrics_add_gauge(out, "store_games", "Games that count towards --max-games.", db->games);
    metrics_add_gauge(out, "store_bytes", "Bytes that count towards --max-db-mb.", db->bytes);
    metrics_add_counter(out, "store_failures_total", "Requests that the store failed.",
                        db->failures);
    metrics_add_counter(out, "store_conflicts_total", "Commits that lost to another server's.",
                        db->conflicts);
    metrics_declare(out, "store_removals_total", "counter", "Games removed, by cause.");
    for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++)
        metrics_add_sample(out, "store_removals_total", causes[cause], db->removals[cause]);
    metrics_declare(out, "store_commit_batch_size", "histogram", "Commits in a transaction.");
    metrics_add_histogram(out, "store_commit_batch_size", NULL, &db->batch_sizes, &batch_scale);
    metrics_declare(out, "store_commit_duration_seconds", "histogram", "Time to commit a batch.");
    metrics_add_histogram(out, "store_commit_duration_seconds", NULL, &db->batch_times,
                          &histogram_latency);
}
