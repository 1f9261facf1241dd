/* What the files of the session layer share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "base/metrics.h"
#include "session/map.h"
#include "session/sessions.h"

struct sessions {
    map cache;
    store *db;
    bool is_shared; /* with other servers, so the cache is only a guess until the store confirms */
    pool *workers;
    double max_record_speed;

    counter started[GAME_KINDS], won[GAME_KINDS], lost[GAME_KINDS];
};

/* The store's listener: see store.h. */
bool sessions_on_release(void *context, const id *game);
void sessions_on_changed(void *context, const id *game);

/* These two need the session's shard locked. */
void session_publish(session *watched);
void session_dismiss_watchers(session *watched);

#endif
