/* What the back ends share, and what each must provide. Private to the store. */
#ifndef STORE_BACKEND_H
#define STORE_BACKEND_H

#include "base/container.h"
#include "base/metrics.h"
#include "store/batcher.h"
#include "store/eviction.h"

enum {
    STORE_BATCHER_LIMIT = 6
};

typedef enum request_kind {
    REQUEST_MOVE,        /* a commit to a game, and no more */
    REQUEST_START,       /* the same for a new game */
    REQUEST_COMMIT_ALSO, /* either, with work on the tables */
    REQUEST_LOAD,        /* this and the rest are no commits */
    REQUEST_AFTERMATH,   /* the `also` of a move that is committed already: see `hits_mine` */
    REQUEST_WRITING_TASK,
    REQUEST_READING_TASK,
    REQUEST_KINDS,
} request_kind;

typedef struct store_backend {
    bool shared;
    /* Sets `state`, routes each kind of request to a batcher, and starts those. */
    bool (*open)(store *db, failure *why);
    /* Called once the batchers have stopped, and also after a failed open. */
    void (*close)(store *db);
    /*
     * Removes games last active by then, in the order for that cause, while there is an excess.
     * Returns how many it has removed or renewed: at most `limit`.
     */
    int (*remove_games)(store *db, sql *connection, removal_cause cause, int64_t active_by_ms,
                        int limit, store_usage *excess);
    /* Removes an array of games within the transaction, to be reported once it commits. */
    void (*discard_games)(store *db, sql *connection, const buffer *ids);
    /* If it is shared: see store_announce(). */
    void (*announce)(store *db, const id *changed);
} store_backend;

struct store {
    const store_backend *backend;
    void *state;           /* the back end's */
    store_options options; /* `location` is valid only while opening */
    store_listener listener;
    batcher batchers[STORE_BATCHER_LIMIT];
    batcher *routes[REQUEST_KINDS];
    atomic_size_t unanswered; /* requests, and calls of the listener that may yet queue some */
    atomic_bool closing;
    atomic_bool ready;
    _Atomic int64_t quiet_until_us; /* before which no further failed request is logged */
    int64_t clock_trusted_from_ms;  /* see clock_check.h for these three */
    int64_t last_move_before_start_ms;
    buffer mistimed;
    removal_log logged;

    histogram batch_sizes;
    histogram batch_times;
    counter failures;
    counter conflicts;
    counter removals[REMOVAL_CAUSES];
    counter games;
    counter bytes;
    _Atomic int64_t table_bytes;
};

extern const store_backend sqlite_backend;
extern const store_backend postgres_backend;

bool store_is_postgres_url(const char *location);

/* NULL if the request is of another kind. */
static inline store_commit *store_commit_of(store_request *request)
{
    return request->kind < REQUEST_LOAD ? CONTAINER_OF(request, store_commit, request) : NULL;
}

static inline bool store_creates_game(store_request *request)
{
    const store_commit *commit = store_commit_of(request);

    return commit && commit->revision == 0;
}

static inline bool store_defers_also(store_request *request)
{
    return request->kind == REQUEST_MOVE && store_commit_of(request)->also;
}

/* Serves a batch in one transaction and sets each result. Reports and returns how it ended. */
typedef sql_state store_attempt(store *db, sql *connection, batch work);

/*
 * Attempts the batch. If its transaction is rejected, each request gets one of its own, so that
 * only those at fault fail.
 */
void store_transact(store *db, sql *connection, batch work, store_attempt *attempt);

/* Runs a task within an attempt. */
void store_run_task(store *db, store_request *request, sql *connection);

/* Runs the listener's upkeep, in a transaction that the caller ends. True if it has more. */
bool store_run_upkeep(store *db, sql *connection);

/* Calls `done` for each request of a batch that took `elapsed_us` to serve. */
void store_answer(store *db, batch work, int64_t elapsed_us);

/* Calls the listener's `changed`, unless the store is closing and could not serve what it asks. */
void store_report_change(store *db, const id *game);
void store_report_changes(store *db, const buffer *ids);

/* Logs a transaction that ended badly, unless it is part of an outage; at most one a second. */
void store_report_failure(store *db, const sql *connection, sql_state ended);

/* Say whether writes succeed. Each change of state is logged, once. */
void store_report_outage(store *db, const char *cause);
void store_report_recovery(store *db);

#endif
