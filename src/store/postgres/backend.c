/*
 * The PostgreSQL store. Three batchers have a connection each: one commits, one loads, and one
 * lists records and does the upkeep. Once any of them fails, all refuse at once until the last has
 * managed a write again, so no request waits through more than one time-out.
 */
#include "base/clock.h"
#include "store/postgres/eviction.h"
#include "store/postgres/games.h"
#include "store/postgres/notices.h"
#include "store/postgres/records.h"
#include "store/postgres/schema.h"

#include <stdlib.h>

typedef struct channel {
    pg db;
    unsigned outages; /* the store's count when it last connected */
} channel;

typedef struct postgres_store {
    char *url;
    channel writer, loader, keeper;
    atomic_uint outages;
    pg_columns long_tails; /* the writer's */
    pg_notices *notices;
} postgres_store;

/* A connection from before an outage may be dead without knowing it, so it is not trusted. */
static pg_sweep begin(store *db, channel *line)
{
    postgres_store *self = db->state;
    unsigned outages = self->outages;

    if (line->outages != outages)
        pg_disconnect(&line->db);
    line->outages = outages;
    pg_connect(&line->db);
    return (pg_sweep){.owner = db, .db = &line->db};
}

static bool finish(pg_sweep *work)
{
    store *db = work->owner;
    postgres_store *self = db->state;
    bool succeeded = pg_end(work->db);

    if (succeeded) {
        for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++)
            counter_add(&db->removals[cause], (uint64_t)work->removed[cause]);
        for (size_t i = 0; i < work->ids.size / sizeof(id); i++)
            store_report_change(db, (const id *)work->ids.data + i);
        pg_notices_post(self->notices, &work->ids);
    } else {
        self->outages++;
        store_report_outage(db, work->db->why.text);
    }
    buffer_free(&work->ids);
    return succeeded;
}

/* Makes room for new games, and refuses the last to arrive if there is not enough. */
static void create_games(pg_sweep *work, store_commit **commits, size_t count)
{
    store_usage wanted = {.games = (int64_t)count};
    bool more;

    for (size_t i = 0; i < count; i++)
        wanted.bytes += (int64_t)commits[i]->size;

    store_usage excess = pg_sweep_for_room(work, wanted, &more);
    while (count > 0 && store_is_over(excess)) {
        commits[--count]->request.result = STORE_FULL;
        store_deduct(&excess, (int64_t)commits[count]->size);
    }
    pg_games_create(work->db, commits, count);
}

static void apply_records(pg_sweep *work, store_commit **commits, size_t count)
{
    pg_take_lock(work->db, PG_LOCK_RANKS);
    for (size_t i = 0; i < count; i++) {
        store_commit *commit = commits[i];

        if (commit->request.result == STORE_OK && commit->record)
            commit->record_rank =
                pg_records_enter(work->db, commit->record, work->owner->options.max_records);
        if (commit->request.result == STORE_OK && commit->record_player)
            pg_records_rename(work->db, &commit->game, commit->record_player);
    }
}

/* A batch of moves alone, which is the usual one, is a single statement. */
static void write_commits(pg_sweep *work, store_request *batch)
{
    postgres_store *self = work->owner->state;
    store_commit *created[BATCHER_BATCH_LIMIT];
    store_commit *changed[BATCHER_BATCH_LIMIT];
    size_t created_count = 0;
    size_t changed_count = 0;
    bool has_records = false;

    for (store_request *request = batch; request; request = request->next) {
        store_commit *commit = CONTAINER_OF(request, store_commit, request);

        if (commit->revision == 0)
            created[created_count++] = commit;
        else
            changed[changed_count++] = commit;
        has_records |= commit->record || commit->record_player;
    }
    if (has_records || created_count > 0)
        pg_begin(work->db);
    pg_games_append(work->db, changed, changed_count, &self->long_tails);
    /* Records come first: until it has its record, a won game could be removed to make room. */
    if (has_records)
        apply_records(work, changed, changed_count);
    if (created_count > 0)
        create_games(work, created, created_count);
}

static void serve_commits(store *db, store_request *batch)
{
    postgres_store *self = db->state;
    buffer changed = {0};

    if (!db->ready)
        return;

    pg_sweep work = begin(db, &self->writer);
    write_commits(&work, batch);

    bool stored = finish(&work);
    for (store_request *request = batch; request; request = request->next) {
        const store_commit *commit = CONTAINER_OF(request, store_commit, request);

        if (!stored)
            request->result = STORE_UNAVAILABLE;
        if (request->result == STORE_OK && commit->revision > 0)
            buffer_add(&changed, &commit->game, sizeof commit->game);
    }
    pg_notices_post(self->notices, &changed);
    buffer_free(&changed);
}

static bool seal_tails(store *db, bool tick)
{
    postgres_store *self = db->state;

    if (tick && db->ready && self->long_tails.rows > 0) {
        pg_sweep work = begin(db, &self->writer);

        pg_games_seal(work.db, &self->long_tails);
        finish(&work);
    }
    return false;
}

static void serve_loads(store *db, store_request *batch)
{
    postgres_store *self = db->state;

    if (!db->ready)
        return;

    pg_sweep work = begin(db, &self->loader);
    pg_games_load(work.db, batch);
    finish(&work);
}

static void serve_records(store *db, store_request *request)
{
    postgres_store *self = db->state;

    if (!db->ready)
        return;

    pg_sweep work = begin(db, &self->keeper);
    if (request->kind == REQUEST_LISTING)
        pg_records_list(work.db, CONTAINER_OF(request, store_listing, request),
                        db->options.max_records);
    else
        pg_records_remove(work.db, CONTAINER_OF(request, store_removal, request));
    if (finish(&work))
        request->result = STORE_OK;
}

/* Its statements lock rows, so they fail on a database that only reads: this is the probe too. */
static bool remove_due_games(store *db, bool tick)
{
    postgres_store *self = db->state;
    bool was_ready = db->ready;

    if (!tick)
        return false;

    pg_sweep work = begin(db, &self->keeper);
    if (!was_ready)
        pg_script(work.db, "UPDATE schema_version SET version = version");

    bool more = pg_sweep_expired(&work);
    if (!finish(&work))
        return false;

    work = begin(db, &self->keeper);
    store_usage usage = pg_read_usage(work.db);
    if (!more && store_is_over(store_excess(db, usage)))
        pg_sweep_for_room(&work, (store_usage){0}, &more);
    if (!finish(&work))
        return false;
    store_report_usage(db, usage);
    if (!was_ready)
        store_report_recovery(db);
    return more;
}

static bool prepare_database(store *db, failure *why)
{
    postgres_store *self = db->state;
    pg setup = {.url = self->url, .patient = true};

    pg_connect(&setup);
    pg_migrate(&setup);
    pg_records_trim_all(&setup, db->options.max_records);
    store_report_usage(db, pg_read_usage(&setup));
    pg_query(&setup, "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint");
    clock_anchor(pg_number(&setup, 0, 0));

    bool prepared = pg_end(&setup);
    pg_disconnect(&setup);
    return prepared || failure_set(why, "cannot open the PostgreSQL database: %s", setup.why.text);
}

static bool open_store(store *db, failure *why)
{
    static const batcher_duties writer = {"store-writer", BATCHER_BATCH_LIMIT, serve_commits,
                                          seal_tails};
    static const batcher_duties loader = {"store-loader", BATCHER_BATCH_LIMIT, serve_loads, NULL};
    static const batcher_duties keeper = {"store-records", 1, serve_records, remove_due_games};
    postgres_store *self = calloc(1, sizeof *self);

    db->state = self;
    if (self)
        self->url = strdup(db->options.location);
    if (!self || !self->url)
        return failure_set(why, "out of memory");
    self->writer.db.url = self->loader.db.url = self->keeper.db.url = self->url;
    if (!prepare_database(db, why))
        return false;

    db->routes[REQUEST_COMMIT] = &db->batchers[0];
    db->routes[REQUEST_LOAD] = &db->batchers[1];
    db->routes[REQUEST_LISTING] = db->routes[REQUEST_REMOVAL] = &db->batchers[2];
    self->notices = pg_notices_start(db, self->url, why);
    return self->notices && batcher_start(&db->batchers[0], &writer, db, why) &&
           batcher_start(&db->batchers[1], &loader, db, why) &&
           batcher_start(&db->batchers[2], &keeper, db, why);
}

static void close_store(store *db)
{
    postgres_store *self = db->state;

    pg_notices_stop(self->notices);
    pg_disconnect(&self->writer.db);
    pg_disconnect(&self->loader.db);
    pg_disconnect(&self->keeper.db);
    pg_columns_free(&self->long_tails);
    free(self->url);
    free(self);
}

const store_backend postgres_backend = {.shared = true, .open = open_store, .close = close_store};
