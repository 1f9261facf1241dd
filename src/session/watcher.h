/* One reader of a game's changes, and the states that it has yet to take. */
#ifndef SESSION_WATCHER_H
#define SESSION_WATCHER_H

#include "session/sessions.h"

enum {
    WATCHER_BACKLOG = 16
};

typedef struct watcher {
    id game;
    /* There is news for watcher_take_news(). Called on any thread, with a shard locked. */
    void (*wake)(struct watcher *reader);

    /* The rest is the session layer's, guarded by the game's shard. */
    sessions *games;
    struct session *session;
    LIST_LINK(watcher) link;
    uint32_t next_revision; /* anything older has been offered already */
    bool is_dismissed;
    int backlog_count;
    snapshot *backlog[WATCHER_BACKLOG]; /* oldest first */
} watcher;

/* Offers `reader` the state `first`, which the caller has just read, then every later one. */
void watcher_start(watcher *reader, sessions *games, snapshot *first);
void watcher_stop(watcher *reader);

/* The next state, for the caller to release, or NULL. Sets `ended` to whether none will follow. */
snapshot *watcher_take_news(watcher *reader, bool *ended);

#endif
