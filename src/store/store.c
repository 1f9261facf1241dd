#include "store/backend.h"

#include "base/log.h"
#include "store/transfer.h"

#include <stdlib.h>
#include <time.h>

static const histogram_scale batch_scale = {
    .bounds = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512},
    .unit = 1,
};

static bool is_postgres_url(const char *location)
{
    return strstr(location, "postgresql://") == location ||
           strstr(location, "postgres://") == location;
}

#ifndef WITH_POSTGRESQL
static bool refuse_postgres(store *db, failure *why)
{
    (void)db;
    return failure_set(why, "this build has no PostgreSQL support: install libpq and build again");
}

const store_backend postgres_backend = {.open = refuse_postgres};
#endif

store *store_open(const store_options *options, const store_listener *listener, failure *why)
{
    const store_backend *backend =
        is_postgres_url(options->location) ? &postgres_backend : &sqlite_backend;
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
    if (db->state)
        db->backend->close(db);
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
    commit->record_rank = 0;
    queue(db, &commit->request, REQUEST_COMMIT);
}

void store_queue_load(store *db, store_load *load)
{
    load->bytes = (buffer){0};
    load->record_rank = 0;
    queue(db, &load->request, REQUEST_LOAD);
}

void store_queue_listing(store *db, store_listing *listing)
{
    listing->records = NULL;
    listing->count = 0;
    listing->total = 0;
    queue(db, &listing->request, REQUEST_LISTING);
}

void store_queue_removal(store *db, store_removal *removal)
{
    queue(db, &removal->request, REQUEST_REMOVAL);
}

/* A failed listing may have got part of the way. */
static void discard_output(store_request *request)
{
    if (request->kind == REQUEST_LISTING) {
        store_listing *listing = CONTAINER_OF(request, store_listing, request);

        free(listing->records);
        listing->records = NULL;
        listing->count = 0;
    }
}

void store_answer(store *db, store_request *batch, int64_t elapsed_us)
{
    size_t answered = 0;
    size_t commits = 0;

    for (store_request *request = batch, *next; request; request = next) {
        next = request->next;
        answered++;
        commits += request->kind == REQUEST_COMMIT;
        if (request->result == STORE_UNAVAILABLE) {
            counter_add(&db->failures, 1);
            discard_output(request);
        }
        if (request->result == STORE_CONFLICT)
            counter_add(&db->conflicts, 1);
        request->done(request);
    }
    if (commits > 0) {
        histogram_observe(&db->batch_sizes, &batch_scale, commits);
        histogram_observe(&db->batch_times, &histogram_latency, (uint64_t)elapsed_us);
    }
    db->unanswered -= answered;
}

void store_report_change(store *db, const id *game)
{
    db->unanswered++;
    if (!db->closing)
        db->listener.changed(db->listener.context, game);
    db->unanswered--;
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

static int64_t charged_bytes(store_usage usage)
{
    return usage.bytes + usage.games * STORE_GAME_OVERHEAD;
}

void store_report_usage(store *db, store_usage usage)
{
    db->games = (uint64_t)usage.games;
    db->bytes = (uint64_t)charged_bytes(usage);
}

store_usage store_excess(const store *db, store_usage usage)
{
    return (store_usage){
        .games = usage.games - db->options.max_games,
        .bytes = charged_bytes(usage) - db->options.max_bytes,
    };
}

bool store_prepare_listing(store_listing *listing)
{
    size_t most = listing->difficulty_count * (size_t)listing->limit;

    listing->records = calloc(most > 0 ? most : 1, sizeof *listing->records);
    return listing->records != NULL;
}

void store_add_metrics(const store *db, buffer *out)
{
    static const char *const causes[REMOVAL_CAUSES] = {
        [REMOVED_EXPIRED] = "cause=\"expired\"",
        [REMOVED_ENDED] = "cause=\"evicted_ended\"",
        [REMOVED_IDLE] = "cause=\"evicted_idle\"",
    };

    metrics_add_gauge(out, "store_ready", "Whether the store takes writes.", db->ready);
    metrics_add_gauge(out, "store_games", "Games stored, records' games aside.", db->games);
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

bool store_copy(const char *location, const char *to_url,
                void (*progress)(int64_t done, int64_t total), failure *why)
{
    if (!is_postgres_url(to_url))
        return failure_set(why, "a copy's destination must be a postgresql:// URL");
#ifdef WITH_POSTGRESQL
    return postgres_import(location, to_url, progress, why);
#else
    (void)location;
    (void)progress;
    return refuse_postgres(NULL, why);
#endif
}
