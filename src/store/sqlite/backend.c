/*
 * The SQLite store. One thread owns the writing connection and the journal, and serves commits,
 * loads and the tasks that write. Tasks that only read have a thread and a connection of their own.
 */
#include "store/sqlite/state.h"

#include "base/clock.h"
#include "store/clock_check.h"
#include "store/sqlite/location.h"
#include "tables/schema.h"

#include <sched.h>
#include <stdlib.h>

enum {
    TASKS_LIMIT_US = 2000, /* in one batch, since its moves wait for them */
    TRIAL_BYTES = 64 << 10,
    STEPS_BETWEEN_YIELDS = 500, /* of SQLite's machine: some tens of microseconds */
    WRITER = 0,
    READER = 1,
};

sql_state sqlite_report(store *db, sql_state ended)
{
    sqlite_store *self = db->state;

    if (ended == SQL_UNAVAILABLE)
        store_report_outage(db, self->file.db.why.text);
    store_report_failure(db, &self->file.db, ended);
    store_report_usage(db, journal_usage(&self->games));
    return ended;
}

/* ---- Serving ---- */

static sql_state end_writing(store *db)
{
    sqlite_store *self = db->state;
    sql_state ended = sqlite_report(db, journal_end(&self->games));

    if (ended == SQL_OK)
        store_report_changes(db, &self->discarded);
    buffer_free(&self->discarded);
    return ended;
}

static void write_commit(journal *games, store_commit *commit)
{
    store_request *request = &commit->request;

    request->result =
        commit->also ? journal_write_row(games, commit) : journal_append(games, commit);
    if (commit->also && request->result == STORE_OK)
        commit->also(commit, games->db);
}

static void write_task(store *db, store_task *task)
{
    sqlite_store *self = db->state;

    /* One that has run already is being tried alone, to find out whose fault a failure was. */
    if (self->tasks_us >= TASKS_LIMIT_US && task->spent_us == 0) {
        task->request.result = STORE_PUT_OFF;
        return;
    }
    store_run_task(db, &task->request, self->games.db);
    self->games.has_changed_rows = true;
    self->tasks_us += task->spent_us;
}

static void prefetch_games(const sqlite_store *self, batch work)
{
    id games[BATCH_LIMIT];
    size_t count = 0;

    for (size_t i = 0; i < work.count; i++) {
        const store_commit *commit = store_commit_of(work.requests[i]);

        if (commit)
            games[count++] = commit->game;
    }
    if (count > 1)
        pending_prefetch(&self->games.pending, games, count);
}

static sql_state attempt_writes(store *db, sql *connection, batch work)
{
    sqlite_store *self = db->state;

    if (!db->ready)
        return SQL_UNAVAILABLE;
    prefetch_games(self, work);
    for (size_t i = 0; i < work.count && !connection->state; i++) {
        store_commit *commit = store_commit_of(work.requests[i]);

        if (commit)
            write_commit(&self->games, commit);
        else
            write_task(db, CONTAINER_OF(work.requests[i], store_task, request));
    }
    return end_writing(db);
}

static sql_state attempt_reads(store *db, sql *connection, batch work)
{
    sqlite_store *self = db->state;
    store_request *request = work.requests[0];

    if (request->kind == REQUEST_LOAD)
        request->result = journal_load(&self->games, CONTAINER_OF(request, store_load, request));
    else
        store_run_task(db, request, connection);

    sql_state ended = sql_end(connection);
    store_report_failure(db, connection, ended);
    return ended;
}

static bool fold_slice(store *db)
{
    sqlite_store *self = db->state;

    return db->ready && sqlite_report(db, journal_fold_slice(&self->games)) != SQL_UNAVAILABLE;
}

/* Returns whether more is to be evicted. Only a game that is folded can be. */
static bool make_room(store *db, sql *connection, batch *starts)
{
    const journal *games = &((sqlite_store *)db->state)->games;

    if (!store_is_over(store_excess(db, journal_usage(games), *starts)))
        return false;
    while (journal_has_due_games(games) && fold_slice(db))
        continue;
    return store_make_room(db, connection, store_excess(db, journal_usage(games), *starts), starts);
}

static void write_batch(store *db, sql *connection, batch work)
{
    sqlite_store *self = db->state;

    self->tasks_us = 0;
    if (!store_is_over(store_excess(db, journal_usage(&self->games), work))) {
        store_transact(db, connection, work, attempt_writes);
        return;
    }

    /* The others come first: a game that they end can make room. */
    batch starts = batch_split(&work, store_creates_game);
    store_transact(db, connection, work, attempt_writes);
    if (starts.count > 0 && db->ready)
        make_room(db, connection, &starts);
    store_transact(db, connection, starts, attempt_writes);
}

static bool only_reads(store_request *request)
{
    return request->kind == REQUEST_LOAD || request->kind == REQUEST_READING_TASK;
}

static void serve_writer(store *db, sql *connection, batch work)
{
    batch reads = batch_split(&work, only_reads);

    write_batch(db, connection, work);
    for (size_t i = 0; i < reads.count; i++)
        store_transact(db, connection, (batch){&reads.requests[i], 1}, attempt_reads);
}

static void serve_reader(store *db, sql *connection, batch work)
{
    sqlite_store *self = db->state;

    checkpoints_begin_read(&self->wal);
    store_transact(db, connection, work, attempt_reads);
    if (checkpoints_end_read(&self->wal))
        batcher_rouse(&db->batchers[WRITER]);
}

/* ---- Upkeep ---- */

/* A write larger than an ordinary batch, so that the last free page does not pass for room. */
static void try_writing(store *db, sql *connection)
{
    sqlite_store *self = db->state;

    self->wal.is_due = true;
    checkpoints_attend(&self->wal); /* even if the WAL has been deleted: this saves what it held */
    whereabouts_check(self->place, connection);
    sql_run(connection, "REPLACE INTO journal VALUES (-1, zeroblob(?1))", SQL_INT(TRIAL_BYTES));
    sql_run(connection, "DELETE FROM journal WHERE position = -1");
    if (sql_end(connection) != SQL_UNAVAILABLE)
        store_report_recovery(db);
}

/* One slice of the most pressing work. Returns whether more is waiting. */
static bool fold_and_remove(store *db, sql *connection)
{
    const journal *games = &((sqlite_store *)db->state)->games;

    if (journal_has_due_games(games) && !fold_slice(db))
        return false;
    return store_expire(db, connection) || journal_has_due_games(games) ||
           make_room(db, connection, &(batch){0});
}

static bool upkeep(store *db, sql *connection, bool tick)
{
    sqlite_store *self = db->state;
    const journal *games = &self->games;

    if (tick && !db->ready)
        try_writing(db, connection);

    bool more = tick && db->ready && fold_and_remove(db, connection);
    if (tick && db->ready) {
        whereabouts_check(self->place, connection);

        bool tables_have_more = store_run_upkeep(db, connection);
        more |= end_writing(db) == SQL_OK && tables_have_more;
    }
    if (journal_length(games) > JOURNAL_TARGET && !games->pending.stuck.first) {
        while (fold_slice(db) && journal_length(games) > JOURNAL_LIMIT &&
               pending_first(&games->pending))
            continue;
    }
    if (checkpoints_attend(&self->wal))
        batcher_rouse(&db->batchers[READER]);
    return more && db->ready;
}

static bool flush_wal(store *db, sql *connection, bool tick)
{
    (void)tick;
    if (checkpoints_flush(&((sqlite_store *)db->state)->wal, connection))
        batcher_rouse(&db->batchers[WRITER]);
    return false;
}

/* ---- Opening ---- */

/* Damage may hide a game from this, and is reported when that game is asked for. */
static void check_clock(store *db, sql *connection)
{
    const pending_set *unfolded = &((sqlite_store *)db->state)->games.pending;
    int64_t last_move_ms = store_find_last_move(
        connection, "SELECT max(active_ms) FROM games WHERE NOT kept AND ended = ?1");

    sql_end(connection);
    for (const pending_game *each = pending_first(unfolded); each; each = each->in_queue.next) {
        if (each->active_ms > last_move_ms)
            last_move_ms = each->active_ms;
    }

    int64_t since_ms = store_check_clock(db, connection, last_move_ms);
    sql_end(connection);
    for (const pending_game *each = pending_first(unfolded); each; each = each->in_queue.next) {
        if (!each->ended && each->active_ms > since_ms)
            buffer_add(&db->mistimed, &each->game, sizeof each->game);
    }
}

/* Where cores are short, a long listing lets a waiting move go first. */
static int give_way(void *context)
{
    (void)context;
    (void)sched_yield(); /* cannot fail on Linux */
    return 0;
}

static sql_state open_reader(sql *reader, const char *path)
{
    sql_open_sqlite(reader, path, SQLITE_OPEN_READONLY);
    if (!reader->state)
        sqlite3_progress_handler(sql_sqlite_handle(reader), STEPS_BETWEEN_YIELDS, give_way, NULL);
    return reader->state;
}

static bool open_database(store *db, failure *why)
{
    sqlite_store *self = db->state;
    sql *connection = &self->file.db;

    database_file_open(&self->file, db->options.location, true);
    sql_script(connection,
               db->options.sync_full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    database_file_migrate(&self->file, &current_schema);
    if (db->listener.prepare)
        db->listener.prepare(db->listener.context, connection);

    sql_state ended = sql_end(connection);
    if (ended == SQL_OK) {
        journal_recover(&self->games);
        ended = journal_end(&self->games);
    }
    if (ended == SQL_OK) {
        check_clock(db, connection);
        checkpoints_take_over(&self->wal, connection);
        self->place = whereabouts_of(connection);
    }
    if (ended == SQL_OK && sql_sqlite_path(&self->file.db)) {
        connection = &self->reader;
        ended = open_reader(connection, sql_sqlite_path(&self->file.db));
    }
    store_report_usage(db, journal_usage(&self->games));
    return ended == SQL_OK ||
           failure_set(why, "cannot open %s: %s%s", location_label(db->options.location),
                       connection->why.text, database_file_advice(ended));
}

static bool open_store(store *db, failure *why)
{
    static const batcher_duties writer = {"store-writer", BATCH_LIMIT, serve_writer, upkeep};
    static const batcher_duties reader = {"store-reader", 1, serve_reader, flush_wal};
    sqlite_store *self = calloc(1, sizeof *self);

    if (!self)
        return failure_set(why, "out of memory");
    db->state = self;
    journal_init(&self->games, &self->file.db, db->options.game_ttl_ms);
    clock_anchor(clock_wall_ms());
    if (!open_database(db, why))
        return false;

    for (size_t kind = 0; kind < REQUEST_KINDS; kind++)
        db->routes[kind] = &db->batchers[WRITER];
    if (self->reader.handle) {
        db->routes[REQUEST_READING_TASK] = &db->batchers[READER];
        if (!batcher_start(&db->batchers[READER], &reader, db, &self->reader, why))
            return false;
    }
    return batcher_start(&db->batchers[WRITER], &writer, db, &self->file.db, why);
}

static void close_store(store *db)
{
    sqlite_store *self = db->state;

    sql_close(&self->reader);
    database_file_close(&self->file);
    journal_free(&self->games);
    buffer_free(&self->damaged_rows);
    free(self);
}

const store_backend sqlite_backend = {
    .shared = false,
    .open = open_store,
    .close = close_store,
    .remove_games = sqlite_remove_games,
    .discard_games = sqlite_discard_games,
};
