/*
 * The PostgreSQL store. Each kind of request has threads and connections of its own, so that one
 * which waits for a lock holds up no other kind, and a move waits only for games' rows. Once a
 * connection fails, all refuse at once until the upkeep has managed a write again, so no request
 * waits through more than one time-out.
 */
#include "store/postgres/state.h"

#include "base/clock.h"
#include "store/clock_check.h"
#include "store/postgres/games.h"
#include "store/postgres/notices.h"
#include "store/postgres/upgrade.h"

#include <stdlib.h>

enum {
    CHANNEL_COUNT = 7,
    /* Or the time-outs of requests that all need one lock would add up, for everybody behind. */
    MOST_QUEUED_US = 5 * 1000 * 1000,
    /* Longer, since a refusal would hide what its asker has stored. */
    MOST_QUEUED_AFTER_WRITE_US = 2 * MOST_QUEUED_US,
};

typedef struct postgres_store {
    char *url;
    channel channels[CHANNEL_COUNT];
    atomic_uint outages;
    pg_columns long_tails; /* the mover's */
    pg_notices *notices;
} postgres_store;

/* A connection from before an outage may be dead without knowing it, so it is not trusted. */
static channel *begin(store *db, sql *connection)
{
    postgres_store *self = db->state;
    channel *line = CONTAINER_OF(connection, channel, db);
    unsigned outages = self->outages;

    if (line->outages != outages)
        sql_close(connection);
    line->outages = outages;
    sql_connect_postgres(connection, self->url, SQL_PROMPT);
    return line;
}

static sql_state finish(store *db, channel *line)
{
    postgres_store *self = db->state;
    sql_state ended = sql_end(&line->db);

    if (ended == SQL_OK) {
        for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++)
            counter_add(&db->removals[cause], (uint64_t)line->removed[cause]);
        store_report_changes(db, &line->removed_games);
        pg_notices_post(self->notices, &line->removed_games);
        pg_notices_post(self->notices, &line->changed_games);
    } else if (ended == SQL_UNAVAILABLE) {
        self->outages++;
        store_report_outage(db, line->db.why.text);
    }
    store_report_failure(db, &line->db, ended);
    memset(line->removed, 0, sizeof line->removed);
    buffer_free(&line->removed_games);
    buffer_free(&line->changed_games);
    return ended;
}

/* ---- Serving ---- */

static void create_games(store *db, sql *connection, batch starts)
{
    pg_make_room(db, connection, pg_read_usage(connection), &starts);
    pg_games_create(connection, starts);
}

static void append_to_games(channel *line, batch moves, pg_columns *long_tails)
{
    pg_games_append(&line->db, moves, long_tails);
    for (size_t i = 0; i < moves.count; i++) {
        if (moves.requests[i]->result == STORE_OK)
            buffer_add(&line->changed_games, &store_commit_of(moves.requests[i])->game, sizeof(id));
    }
}

static void commit_moves(channel *line, batch moves, pg_columns *long_tails)
{
    for (size_t i = 0; i < moves.count; i++) {
        if (store_defers_also(moves.requests[i]))
            sql_begin_write(&line->db);
    }
    append_to_games(line, moves, long_tails);
    pg_games_note_losses(&line->db, moves);
}

static void commit_with_tables(store *db, channel *line, store_commit *commit)
{
    store_request *request = &commit->request;
    batch alone = {&request, 1};

    sql_begin_write(&line->db);
    if (commit->revision == 0)
        pg_games_create(&line->db, alone);
    else
        append_to_games(line, alone, NULL);
    if (request->result != STORE_OK)
        return;
    commit->also(commit, &line->db);
    /* Last, because it locks ended games, and because every other start may be waiting for room. */
    if (commit->revision == 0 && !line->db.state)
        pg_make_room_afterwards(db, &line->db, request);
}

static void write_aftermath(sql *connection, store_commit *commit)
{
    sql_begin_write(connection);
    sql_run(connection, "DELETE FROM abandoned WHERE game = ?1", SQL_ID(&commit->game));
    commit->also(commit, connection);
}

static bool has_waited_too_long(const store_request *request)
{
    return clock_monotonic_us() - request->queued_us >
           (request->follows_write ? MOST_QUEUED_AFTER_WRITE_US : MOST_QUEUED_US);
}

/* A batch is all of one kind, and has one request unless its kind shares statements. */
static sql_state attempt(store *db, sql *connection, batch work)
{
    postgres_store *self = db->state;
    store_request *first = work.requests[0];

    if (!db->ready)
        return SQL_UNAVAILABLE;

    channel *line = begin(db, connection);
    if (first->kind == REQUEST_MOVE)
        commit_moves(line, work, &self->long_tails);
    else if (first->kind == REQUEST_START)
        create_games(db, connection, work);
    else if (first->kind == REQUEST_LOAD)
        pg_games_load(connection, work);
    else if (has_waited_too_long(first))
        sql_fail(connection, SQL_REJECTED, "it waited too long for its turn");
    else if (first->kind == REQUEST_COMMIT_ALSO)
        commit_with_tables(db, line, store_commit_of(first));
    else if (first->kind == REQUEST_AFTERMATH)
        write_aftermath(connection, CONTAINER_OF(first, store_commit, request));
    else
        store_run_task(db, first, connection);

    sql_state ended = finish(db, line);
    return ended == SQL_DECLINED && first->result == STORE_FULL ? SQL_OK : ended;
}

static void serve(store *db, sql *connection, batch work)
{
    store_transact(db, connection, work, attempt);
}

static void announce(store *db, const id *changed)
{
    id copy = *changed;

    pg_notices_post(((postgres_store *)db->state)->notices,
                    &(buffer){.data = (char *)&copy, .size = sizeof copy});
}

/* ---- Upkeep ---- */

static bool seal_tails(store *db, sql *connection, bool tick)
{
    postgres_store *self = db->state;

    if (tick && db->ready && self->long_tails.rows > 0) {
        channel *line = begin(db, connection);

        pg_games_seal(connection, &self->long_tails);
        finish(db, line);
    }
    return false;
}

/* Its statements lock rows, so they fail on a database that only reads. */
static bool remove_due_games(store *db, sql *connection, bool tick)
{
    bool was_ready = db->ready;

    if (!tick)
        return false;

    channel *line = begin(db, connection);
    if (!was_ready)
        sql_run(connection, "UPDATE schema_version SET version = version");

    bool more = store_expire(db, connection);
    sql_state ended = finish(db, line);
    if (ended == SQL_UNAVAILABLE)
        return false;
    if (!was_ready)
        store_report_recovery(db);

    begin(db, connection);
    store_usage usage = pg_read_usage(connection);
    more = (more && ended == SQL_OK) || pg_make_room(db, connection, usage, &(batch){0});
    if (finish(db, line) != SQL_OK)
        return false;
    store_report_usage(db, usage);
    return more;
}

static bool keep_up(store *db, sql *connection, bool tick)
{
    bool more = remove_due_games(db, connection, tick);

    if (tick && db->ready) {
        channel *line = begin(db, connection);
        bool tables_have_more = store_run_upkeep(db, connection);

        more |= finish(db, line) == SQL_OK && tables_have_more;
    }
    return more;
}

/* ---- Opening ---- */

static bool prepare_database(store *db, failure *why)
{
    static const char last_move[] =
        "SELECT max(active_ms) FROM games WHERE NOT kept AND ended = ?1"
        " AND rough_ms = (SELECT max(rough_ms) FROM games WHERE NOT kept AND ended = ?1)";
    postgres_store *self = db->state;
    sql setup = {0};

    sql_connect_postgres(&setup, self->url, SQL_PATIENT);
    pg_upgrade(&setup);
    clock_anchor(
        sql_number(&setup, "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint"));
    if (db->listener.prepare)
        db->listener.prepare(db->listener.context, &setup);
    store_report_usage(db, pg_read_usage(&setup));

    bool prepared = sql_end(&setup) == SQL_OK;
    if (prepared) {
        store_check_clock(db, &setup, store_find_last_move(&setup, last_move));
        prepared = sql_end(&setup) != SQL_UNAVAILABLE;
    }
    sql_close(&setup);
    return prepared || failure_set(why, "cannot open the PostgreSQL database: %s", setup.why.text);
}

static bool start_threads(store *db, failure *why)
{
    enum {
        MOVER,
        STARTER,
        LOADER,
        WRITERS,
        READER,
        KEEPER
    };
    static const batcher_duties duties[STORE_BATCHER_LIMIT] = {
        [MOVER] = {"store-mover", BATCH_LIMIT, serve, seal_tails},
        [STARTER] = {"store-starter", BATCH_LIMIT, serve, NULL},
        [LOADER] = {"store-loader", BATCH_LIMIT, serve, NULL},
        [WRITERS] = {"store-writer", 1, serve, NULL},
        [READER] = {"store-reader", 1, serve, NULL},
        [KEEPER] = {"store-upkeep", 1, serve, keep_up},
    };
    static const int by_kind[REQUEST_KINDS] = {
        [REQUEST_MOVE] = MOVER,           [REQUEST_START] = STARTER,
        [REQUEST_LOAD] = LOADER,          [REQUEST_COMMIT_ALSO] = WRITERS,
        [REQUEST_WRITING_TASK] = WRITERS, [REQUEST_READING_TASK] = READER,
        [REQUEST_AFTERMATH] = WRITERS,
    };
    static const int by_channel[CHANNEL_COUNT] = {MOVER,   STARTER, LOADER, WRITERS,
                                                  WRITERS, READER,  KEEPER};
    postgres_store *self = db->state;

    for (size_t kind = 0; kind < REQUEST_KINDS; kind++)
        db->routes[kind] = &db->batchers[by_kind[kind]];
    self->notices = pg_notices_start(db, self->url, why);
    for (size_t i = 0; self->notices && i < CHANNEL_COUNT; i++) {
        int which = by_channel[i];

        if (!batcher_start(&db->batchers[which], &duties[which], db, &self->channels[i].db, why))
            return false;
    }
    return self->notices != NULL;
}

static bool open_store(store *db, failure *why)
{
    postgres_store *self = calloc(1, sizeof *self);

    db->state = self;
    if (self)
        self->url = strdup(db->options.location);
    if (!self || !self->url)
        return failure_set(why, "out of memory");
    return prepare_database(db, why) && start_threads(db, why);
}

static void close_store(store *db)
{
    postgres_store *self = db->state;

    pg_notices_stop(self->notices);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        sql_close(&self->channels[i].db);
    pg_columns_free(&self->long_tails);
    free(self->url);
    free(self);
}

const store_backend postgres_backend = {
    .shared = true,
    .open = open_store,
    .close = close_store,
    .remove_games = pg_remove_games,
    .discard_games = pg_discard_games,
    .announce = announce,
};
