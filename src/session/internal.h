/* What the files of the session layer share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "base/metrics.h"
#include "base/shared_jobs.h"
#include "game/verdict.h"
#include "session/attempts.h"
#include "session/map.h"
#include "session/sessions.h"

/* Of the ending of overdue attempts: see upkeep.c. */
typedef enum sweep_state {
    SWEEP_OFF,
    SWEEP_IDLE,
    SWEEP_BUSY,
} sweep_state;

struct sessions {
    map cache;
    sessions_options options;
    store *db;
    atomic_bool
        is_shared; /* with other servers, so the cache is only a guess until the store confirms */
    pool *workers;
    struct races *races;

    shared_jobs deals;       /* of shared boards */
    shared_jobs settlements; /* of the attempts that a close has ended */
    pthread_mutex_t surpluses_lock;
    LIST_OF(surplus) surpluses; /* of accounts, being ended */
    _Atomic sweep_state sweep_state;
    attempt_survey sweep;

    counter started[GAME_KINDS], won[GAME_KINDS], lost[GAME_KINDS];
    counter leaderboard_verdicts[VERDICTS], record_verdicts[VERDICTS];
    counter challenges_made, races_made, boards_dealt, attempts;
    counter accounts, table_bytes; /* as upkeep last found them */
};

/* Takes a call that has just been given its turn to its end, and then those that wait behind it. */
void call_drive(session_call *call);

/* Gives the call its results, passes the turn on and answers it. Returns the next to have it. */
session_call *turn_end(session_call *call);

/* For the metrics. `before` is NULL for a start. */
void sessions_count_change(sessions *games, const snapshot *before, const snapshot *after);

/* The store's listener: see store.h. */
void sessions_on_upkeep(void *context, sql *db, store_upkeep *result);
bool sessions_on_release(void *context, const id *game);
void sessions_on_changed(void *context, const id *game);

/* Brings a game's watchers up to date, if the cache may be behind the store. */
void sessions_refresh(sessions *games, const id *game);

/* Part of opening, and it waits: see store_take_mistimed(). */
bool sessions_unrank_mistimed(sessions *games, failure *why);

/* See races.c. Once they are stopped they still take notices, until they are freed. */
struct races *races_start(failure *why);
void races_stop(struct races *all);
void races_free(struct races *all);
void races_add_metrics(struct races *all, buffer *out);

/* Returns whether the id is that of a race which is followed here. */
bool races_note_change(struct races *all, const id *race);

/* These two need the session's shard locked. */
void session_publish(session *watched);
void session_dismiss_watchers(session *watched);

#endif
