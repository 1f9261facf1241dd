/*
 * The SQLite store. One batcher owns the writing connection and the journal, and serves commits,
 * loads and removals. Listings, which can be long, have a batcher and a connection of their own.
 */
#include "base/clock.h"
#include "base/log.h"
#include "store/sqlite/eviction.h"
#include "store/sqlite/file.h"
#include "store/sqlite/records.h"

#include <stdlib.h>

enum {
    /* Longer, and more moves of a game fold at once; shorter, and a start has less to read back. */
    JOURNAL_TARGET = 16 << 20,
    JOURNAL_LIMIT = 20 << 20, /* past this, commits wait for folding */
    CHECKPOINT_PAGES = 2000,
    PROBE_BYTES = 64 << 10,
};

typedef struct sqlite_store {
    database_file file;
    int wal_pages;
    sql reader;                   /* not open for a database in memory */
    pthread_mutex_t wal_in_use;   /* by a listing or a checkpoint */
    pthread_mutex_t next_in_line; /* held while waiting: endless listings cannot pin the WAL */
    journal games;
} sqlite_store;

static sweep begin(store *db)
{
    sqlite_store *self = db->state;

    journal_begin(&self->games);
    return (sweep){.owner = db, .games = &self->games};
}

static bool finish(const sweep *work)
{
    if (!journal_end(work->games)) {
        store_report_outage(work->owner, work->games->db->why.text);
        return false;
    }
    store_report_usage(work->owner, journal_usage(work->games));
    for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++)
        counter_add(&work->owner->removals[cause], (uint64_t)work->removed[cause]);
    return true;
}

static store_result apply_commit(sweep *work, store_commit *commit)
{
    journal *games = work->games;
    bool more;

    if (commit->revision == 0 &&
        !sweep_for_room(work, (store_usage){1, (int64_t)commit->size}, &more))
        return STORE_FULL;

    store_result result = journal_append(games, commit);
    if (result == STORE_OK && commit->record) {
        journal_fold_game(games, &commit->game);
        commit->record_rank =
            records_enter(games->db, commit->record, work->owner->options.max_records);
        journal_recount(games);
    }
    if (result == STORE_OK && commit->record_player)
        records_rename(games->db, &commit->game, commit->record_player);
    return result;
}

/* Serves a batch's commits and removals in one transaction. */
static void write_batch(store *db, store_request *batch)
{
    sweep work = begin(db);

    for (store_request *request = batch; request; request = request->next) {
        if (request->kind == REQUEST_COMMIT) {
            request->result = apply_commit(&work, CONTAINER_OF(request, store_commit, request));
        } else if (request->kind == REQUEST_REMOVAL) {
            records_remove(work.games->db, CONTAINER_OF(request, store_removal, request));
            journal_recount(work.games);
            request->result = STORE_OK;
        }
    }
    if (finish(&work))
        return;
    for (store_request *request = batch; request; request = request->next)
        request->result = STORE_UNAVAILABLE;
}

static void report_failed_read(const sql *connection)
{
    log_event(LOG_LEVEL_ERROR, "cannot read from storage", LOG_TEXT("cause", connection->why.text));
}

static void serve_load(sqlite_store *self, store_load *load)
{
    journal_begin(&self->games);
    load->request.result = journal_load(&self->games, load);
    if (!journal_end(&self->games))
        report_failed_read(&self->file.db);
}

static void serve_listing(sql *connection, store_listing *listing)
{
    records_list(connection, listing);
    if (sql_end(connection))
        listing->request.result = STORE_OK;
    else
        report_failed_read(connection);
}

static void serve_writer(store *db, store_request *batch)
{
    sqlite_store *self = db->state;

    if (db->ready)
        write_batch(db, batch);
    for (store_request *request = batch; request; request = request->next) {
        if (request->kind == REQUEST_LOAD)
            serve_load(self, CONTAINER_OF(request, store_load, request));
        else if (request->kind == REQUEST_LISTING)
            serve_listing(&self->file.db, CONTAINER_OF(request, store_listing, request));
    }
}

static void lock_wal(sqlite_store *self)
{
    pthread_mutex_lock(&self->next_in_line);
    pthread_mutex_lock(&self->wal_in_use);
    pthread_mutex_unlock(&self->next_in_line);
}

static void serve_reader(store *db, store_request *request)
{
    sqlite_store *self = db->state;

    lock_wal(self);
    serve_listing(&self->reader, CONTAINER_OF(request, store_listing, request));
    pthread_mutex_unlock(&self->wal_in_use);
}

/* Replaces SQLite's own checkpoints, which would come between a commit and its answer. */
static int note_wal_size(void *context, sqlite3 *handle, const char *name, int pages)
{
    sqlite_store *self = context;

    (void)handle;
    (void)name;
    self->wal_pages = pages;
    return SQLITE_OK;
}

static void checkpoint(sqlite_store *self)
{
    lock_wal(self);
    /* If it fails the WAL keeps everything, and the commit that finds no room reports the cause. */
    (void)sqlite3_wal_checkpoint(self->file.db.handle, "main");
    pthread_mutex_unlock(&self->wal_in_use);
    self->wal_pages = 0;
}

/* Tries a write larger than an ordinary batch, so that the last free page does not pass for room.
 */
static void try_writing(store *db)
{
    sqlite_store *self = db->state;
    sql *connection = &self->file.db;

    checkpoint(self);
    sql_run(connection, "REPLACE INTO journal VALUES (-1, zeroblob(?1))", SQL_INT(PROBE_BYTES));
    sql_run(connection, "DELETE FROM journal WHERE position = -1");
    if (sql_end(connection))
        store_report_recovery(db);
}

/* One slice of the most pressing work. Returns whether more is waiting. */
static bool remove_due_games(store *db)
{
    sweep work = begin(db);

    if (journal_has_due_games(work.games))
        journal_fold_slice(work.games);

    bool more = sweep_expired(&work) || journal_has_due_games(work.games);
    if (!more)
        sweep_for_room(&work, (store_usage){0}, &more);
    return finish(&work) && more;
}

static bool fold_slice(store *db)
{
    sweep work = begin(db);

    journal_fold_slice(work.games);
    return finish(&work);
}

static bool upkeep(store *db, bool tick)
{
    sqlite_store *self = db->state;
    bool more = false;

    if (tick && !db->ready)
        try_writing(db);
    if (tick && db->ready)
        more = remove_due_games(db);
    if (db->ready && journal_length(&self->games) > JOURNAL_TARGET) {
        while (fold_slice(db) && journal_length(&self->games) > JOURNAL_LIMIT)
            continue;
    }
    if (self->wal_pages >= CHECKPOINT_PAGES)
        checkpoint(self);
    return more;
}

static bool open_database(store *db, failure *why)
{
    sqlite_store *self = db->state;
    sql *connection = &self->file.db;

    database_file_open(&self->file, db->options.location, true);
    sql_script(connection,
               db->options.sync_full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    records_trim_all(connection, db->options.max_records);
    journal_begin(&self->games);
    if (journal_end(&self->games) && database_file_path(&self->file)) {
        sqlite3_wal_hook(connection->handle, note_wal_size, self);
        connection = &self->reader;
        sql_open(connection, database_file_path(&self->file), SQLITE_OPEN_READONLY);
    }
    if (connection->failed || !self->games.replayed)
        return failure_set(why, "cannot open %s: %s", database_file_label(db->options.location),
                           connection->why.text);
    store_report_usage(db, journal_usage(&self->games));
    return true;
}

static bool open_store(store *db, failure *why)
{
    static const batcher_duties writer = {"store-writer", BATCHER_BATCH_LIMIT, serve_writer,
                                          upkeep};
    static const batcher_duties reader = {"store-records", 1, serve_reader, NULL};
    sqlite_store *self = calloc(1, sizeof *self);

    if (!self)
        return failure_set(why, "out of memory");
    db->state = self;
    self->wal_in_use = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    self->next_in_line = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    journal_init(&self->games, &self->file.db, db->options.game_ttl_ms);
    clock_anchor(clock_wall_ms());
    if (!open_database(db, why))
        return false;

    for (size_t kind = 0; kind < REQUEST_KINDS; kind++)
        db->routes[kind] = &db->batchers[0];
    if (self->reader.handle) {
        db->routes[REQUEST_LISTING] = &db->batchers[1];
        if (!batcher_start(&db->batchers[1], &reader, db, why))
            return false;
    }
    return batcher_start(&db->batchers[0], &writer, db, why);
}

static void close_store(store *db)
{
    sqlite_store *self = db->state;

    sql_close(&self->reader);
    database_file_close(&self->file);
    journal_free(&self->games);
    free(self);
}

const store_backend sqlite_backend = {.shared = false, .open = open_store, .close = close_store};
