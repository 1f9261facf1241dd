/* What the files of the session layer share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "base/metrics.h"
#include "game/verdict.h"
#include "session/map.h"
#include "session/sessions.h"

struct sessions {
    map cache;
    sessions_options options;
    store *db;
    atomic_bool
        is_shared; /* with other servers, so the cache is only a guess until the store confirms */
    pool *workers;

    counter started[GAME_KINDS], won[GAME_KINDS], lost[GAME_KINDS];
    counter leaderboard_verdicts[VERDICTS], record_verdicts[VERDICTS];
    counter accounts; /* as upkeep last found them */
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

/* These two need the session's shard locked. */
void session_publish(session *watched);
void session_dismiss_watchers(session *watched);

#endif
