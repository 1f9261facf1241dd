/* The games in play: the one way to read a game, change it or watch it. No call here waits. */
#ifndef SESSION_SESSIONS_H
#define SESSION_SESSIONS_H

#include "base/pool.h"
#include "game/change.h"
#include "session/watcher.h"
#include "store/store.h"

enum {
    SESSION_WAITING_LIMIT = 256 /* changes queued for one game */
};

typedef struct sessions sessions;

typedef struct sessions_options {
    store_options store;
    size_t cache_bytes;
    int workers;
    double max_record_speed; /* 3BV a second; 0 for no limit */
} sessions_options;

/* One read or change of a game. It starts zeroed, and ends with session_call_clear(). */
typedef struct session_call {
    id game;
    change change;
    pool_task task; /* the caller sets its `owner`, and may read its `spent_us` */
    /* Called exactly once, on any thread, perhaps before sessions_submit() has returned. */
    void (*done)(struct session_call *call);

    outcome outcome;
    snapshot *before; /* what a change started from, if it was stored */
    snapshot *after;  /* the game as stored, if it was found */
    draft draft;      /* the details of a change or its refusal */

    /* The rest is the session layer's. */
    sessions *games;
    struct session *session;
    LIST_LINK(session_call) link;
    struct session_call *followers; /* reads that share this one's result */
    bool is_current;                /* the store has confirmed the session's game for this call */
    bool is_decided;                /* `outcome` stands if the store confirms the game */
    int conflicts;
    store_record *record;
    union {
        store_load load;
        store_commit commit;
    };
} session_call;

/* Opens the store and starts the workers. */
sessions *sessions_open(const sessions_options *options, failure *why);

/* Waits for the calls in hand and closes the store. No watcher may be left. */
void sessions_close(sessions *games);

void sessions_submit(sessions *games, session_call *call);
void session_call_clear(session_call *call);

/* Offers `reader` the state `first`, which the caller has just read, then every later one. */
void sessions_watch(sessions *games, watcher *reader, snapshot *first);
void sessions_unwatch(sessions *games, watcher *reader);

/* The next state, for the caller to release, or NULL. Sets `ended` to whether none will follow. */
snapshot *sessions_take_news(sessions *games, watcher *reader, bool *ended);

/* Lends a worker to heavy work that changes no game; false if they have too much already. */
bool sessions_run_task(sessions *games, pool_task *task);

/* What is not cached comes straight from the store; see store.h. */
void sessions_load_history(sessions *games, store_load *load);
void sessions_list_records(sessions *games, store_listing *listing);
void sessions_remove_records(sessions *games, store_removal *removal);

bool sessions_are_ready(const sessions *games);
void sessions_add_metrics(sessions *games, buffer *out);

#endif
