/*
 * The game log, and the threads that run tasks on the other tables: SQLite or PostgreSQL behind one
 * interface.
 *
 * To the store a game is a run of bytes that only ever grows. Each commit appends to it and raises
 * its revision by one. No call here waits: a request is queued, and its `done` is called exactly
 * once, later, on one of the store's threads, with no lock held. `done` must be quick, and may
 * queue further requests. The caller keeps a request, and all that it points to, alive until then.
 *
 * Requests share transactions, but not their faults: see store_transact().
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "sql/sql.h"

typedef struct store store;

typedef enum store_result {
    STORE_OK,
    STORE_UNCHANGED,   /* a load: the game is still at the revision given */
    STORE_NOT_FOUND,   /* there is no such game, or no longer */
    STORE_CONFLICT,    /* a commit: another server changed the game first */
    STORE_FULL,        /* a new game: at the limits, with nothing that may be removed */
    STORE_DECLINED,    /* its own `also` or task failed the transaction with SQL_DECLINED */
    STORE_DAMAGED,     /* what it needs cannot be read */
    STORE_UNAVAILABLE, /* nothing was stored or, with PostgreSQL, possibly all of it */
    STORE_PUT_OFF,     /* the store's own: a task that is left for the next batch */
} store_result;

/* The head of each kind of request. */
typedef struct store_request {
    void (*done)(struct store_request *request);
    uint64_t client;    /* who asks: clients take turns where requests are served one at a time */
    bool follows_write; /* of the same asker, so it may wait longer in a queue */
    store_result result;

    /* The rest is the store's. */
    int kind;
    int64_t queued_us; /* where requests are served one at a time */
    struct store_request *next;
} store_request;

/* Appends to a game, wholly or not at all. A game has at most one commit in flight a server. */
typedef struct store_commit {
    store_request request;
    id game;
    const void *bytes;
    size_t size;       /* in a shared store it may be 0, which leaves the revision as it is */
    uint32_t revision; /* the one that the change started from; 0 creates the game */

    /* The game after the change, as far as expiry and eviction need it. */
    int moves;
    int64_t active_ms; /* its start or last move, by clock_now_ms() */
    bool ended;

    /*
     * NULL for an ordinary move. Runs in the move's transaction once the revision has matched, with
     * the game's row in `games` up to date. Like a task that writes, it may be run again.
     */
    void (*also)(struct store_commit *commit, sql *db);

    /*
     * It loses an owned game, so a player would gain by having it wait or fail where an ordinary
     * move does not. A shared store therefore commits it as one, leaves the game in `abandoned`
     * (see tables/owners.h), and runs `also` afterwards. It succeeds even if that fails.
     */
    bool hits_mine;
} store_commit;

typedef struct store_load {
    store_request request;
    id game;
    uint32_t revision; /* in: the one that the caller has, or 0. out: the one loaded */
    buffer bytes;      /* out, the caller's to free */
    int record_rank;   /* out: the place that its record took when entered, or 0 */
} store_load;

/*
 * Statements that stand or fall together. A task that writes is run again if its transaction is
 * undone for another's fault, so each run sets all its results afresh.
 */
typedef struct store_task {
    store_request request;
    bool writes;
    void (*run)(struct store_task *task, sql *db);
    buffer
        removed_games; /* `run` adds the ids of games that are to go, at once and in use or not */
    int64_t spent_us;  /* out: how long it held its thread */
} store_task;

/* What a stretch of upkeep on the tables tells the store. */
typedef struct store_upkeep {
    int64_t trusted_now_ms; /* in: see store_trusted_now_ms() */
    buffer removed_games;   /* as for a task */
    int64_t table_bytes;    /* what counts towards `max_bytes` besides the games */
    bool has_more;
} store_upkeep;

/* How the store keeps the layer above it truthful. Called on the store's threads. */
typedef struct store_listener {
    void *context;
    /* Optional. Runs while the store opens, in the transaction that migrates its schema. */
    void (*prepare)(void *context, sql *db);
    /* Optional. Runs several times a second, and opens a transaction only to write. */
    void (*upkeep)(void *context, sql *db, store_upkeep *result);
    /*
     * A store that is not shared asks this before it removes a game. False means that the game is
     * in use, and stays for now. True means that the cache has forgotten it; a load queued after
     * that does not find the game, unless the removal failed.
     */
    bool (*release)(void *context, const id *game);
    /*
     * A task has removed a game; or, in a shared store, another server may have changed or removed
     * it. NULL stands for any game: notices may have been missed.
     */
    void (*changed)(void *context, const id *game);
} store_listener;

typedef struct store_options {
    const char *location; /* a file, ":memory:" or a postgresql:// URL */
    bool sync_full;
    int64_t game_ttl_ms;
    int64_t expiry_delay_ms; /* after a start over a day past the last move */
    int64_t max_games;
    int64_t max_bytes;
} store_options;

/* Opens and migrates the database, and calls clock_anchor() with the time that games go by. */
store *store_open(const store_options *options, const store_listener *listener, failure *why);

/* The ids of the games in play, if the store opened with the clock behind them. For freeing. */
buffer store_take_mistimed(store *db);

/* Finishes every queued request, then closes. */
void store_close(store *db);

/* Whether other servers use the database too, so that a cached game may be out of date. */
bool store_is_shared(const store *db);

/* Whether writes succeed. After an outage the store keeps trying by itself. */
bool store_is_ready(const store *db);

/*
 * The time to go by when removing what is old. It is the present, except for a while after a start
 * with a clock that may be far ahead: then it is the time of the last move before that start.
 */
int64_t store_trusted_now_ms(const store *db);

void store_queue_commit(store *db, store_commit *commit);
void store_queue_load(store *db, store_load *load);
void store_queue_task(store *db, store_task *task);

/* Has the other servers of a shared store hear of this id as they would of a changed game's. */
void store_announce(store *db, const id *changed);

void store_add_metrics(const store *db, buffer *out);

/* Writes a consistent copy of a SQLite database, which may be in use, replacing `to` atomically. */
bool store_backup(const char *location, const char *to, failure *why);

/* Copies a SQLite database, whole, into PostgreSQL, reporting the games done as it goes. */
bool store_copy(const char *location, const char *to_url,
                void (*progress)(int64_t done, int64_t total), failure *why);

#endif
