/* The games in play: the one way to read a game, change it or watch it. No call here waits. */
#ifndef SESSION_SESSIONS_H
#define SESSION_SESSIONS_H

#include "base/list.h"
#include "base/pool.h"
#include "game/change.h"
#include "store/store.h"

enum {
    SESSION_WAITING_LIMIT = 256, /* changes queued for one game */
    UNFINISHED_LIMIT = 20,       /* games of one account */
    SESSION_PREFETCH_STEPS = 3,
};

typedef struct sessions sessions;

typedef struct sessions_options {
    store_options store;
    size_t cache_bytes;
    int workers;
    int64_t max_accounts;
    int max_records;         /* in each list */
    double max_record_speed; /* 3BV a second; 0 for no limit */
    int utc_offset_minutes;
} sessions_options;

/* How far a call has got. It is the session layer's alone. */
typedef struct call_turn {
    sessions *games;
    struct session *session;
    LIST_LINK(session_call) link;
    struct session_call *followers; /* reads that share this one's result, or starts its round */
    int resume_at;                  /* the step that follows a wait */
    bool is_current;                /* the store has confirmed the session's game for this call */
    bool is_decided;                /* `outcome` stands if the store confirms the game */
    bool is_closing;                /* an overdue attempt, before it goes on to what it came for */
    int conflicts;
    union {
        store_request request;
        store_load load;
        store_commit commit;
    };
} call_turn;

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
    bool has_surplus; /* a start has left its owner with over UNFINISHED_LIMIT games */

    call_turn turn;
} session_call;

/* Opens the store and starts the workers. */
sessions *sessions_open(const sessions_options *options, failure *why);

/* Waits for the calls in hand, stops the workers and closes the store. No watcher may be left. */
void sessions_close(sessions *games);

/* Others may queue what concerns no cached game: tasks, loads of a history, heavy replies. */
store *sessions_store(const sessions *games);
pool *sessions_workers(const sessions *games);

void sessions_submit(sessions *games, session_call *call);

/*
 * Only a hint, that a call on this game is coming. Each step, from 0, asks the CPU for the memory
 * that the one before points to, so the caller should have other work to do between them.
 */
void sessions_prefetch(sessions *games, const id *game, int step);

/* Frees what the call has gathered, which leaves it fit to be submitted again. */
void session_call_clear(session_call *call);

/*
 * Follows a start that `has_surplus`: resigns the account's longest idle games, or removes them if
 * they are undug. Calls the start's `done` once more, on any thread. What it cannot do is left for
 * the account's next start.
 */
void sessions_end_surplus(sessions *games, session_call *start);

/* What the store's result means for a call. */
outcome outcome_of_store(store_result result);

/* Whether the tables, which purging cannot rid of open challenges, leave room for the games. */
bool sessions_have_room_for_challenge(const sessions *games);

void sessions_count_challenge(sessions *games, bool is_race);
void sessions_add_metrics(sessions *games, buffer *out);

#endif
