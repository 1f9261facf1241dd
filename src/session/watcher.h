/* One reader of a game's moves, and the states that it has yet to take. */
#ifndef SESSION_WATCHER_H
#define SESSION_WATCHER_H

#include "base/list.h"
#include "game/snapshot.h"

enum {
    WATCHER_BACKLOG = 16
};

typedef struct watcher {
    id game;
    /* There is news for sessions_take_news(). Called on any thread, with a shard locked. */
    void (*wake)(struct watcher *reader);

    /* The rest is the session layer's, guarded by the game's shard. */
    struct session *session;
    LIST_LINK(watcher) link;
    int next_version; /* anything older has been offered already */
    bool is_dismissed;
    int backlog_count;
    snapshot *backlog[WATCHER_BACKLOG]; /* oldest first */
} watcher;

/* Queues the state if it is news. A reader that has fallen too far behind skips to it. */
void watcher_offer(watcher *reader, snapshot *game);

/* Says that no more will come. */
void watcher_dismiss(watcher *reader);

/* The oldest state not yet taken, for the caller to release; or NULL. */
snapshot *watcher_take(watcher *reader);

void watcher_clear(watcher *reader);

#endif
