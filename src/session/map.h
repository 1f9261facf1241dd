/*
 * The sessions in memory: a hash map keyed by watchId, in shards that each have a mutex. It is a
 * cache over the store: past its budget, a shard forgets the games that have been idle longest.
 */
#ifndef SESSION_MAP_H
#define SESSION_MAP_H

#include "base/buffer.h"
#include "base/id.h"
#include "base/list.h"
#include "base/prefetch.h"
#include "game/snapshot.h"

#include <pthread.h>

enum {
    MAP_SHARDS = 64
};

/*
 * All of it is guarded by its shard's mutex. While it is busy one call has its turn: only that call
 * replaces `committed`, and so may read it without the mutex.
 */
typedef struct session {
    id key;
    struct session *next_in_bucket;
    snapshot *committed; /* as last stored; NULL if that has to be loaded */
    bool is_busy;
    bool is_listed; /* in its shard's `idle` */
    bool awaits_refresh;
    bool is_removed; /* from the store, while a call had its turn */
    int waiting_changes;
    LIST_OF(session_call) waiting;
    LIST_OF(watcher) watchers;
    LIST_LINK(session) idle_link;
    LIST_LINK(session) watched_link;
} session;

typedef struct shard {
    _Alignas(CACHE_LINE_SIZE) pthread_mutex_t lock; /* apart from the next shard's */
    session **buckets;
    size_t bucket_count; /* a power of two */
    size_t session_count;
    size_t bytes, budget;
    LIST_OF(session) idle; /* those with a game and no call, least recently used first */
    LIST_OF(session) watched;
    uint64_t hits, misses;
} shard;

typedef struct map {
    shard shards[MAP_SHARDS];
} map;

void map_init(map *sessions, size_t budget);
void map_destroy(map *sessions);

/* Locks, and returns, the shard that `key` belongs to. The shard_ functions need that lock. */
shard *map_lock(map *sessions, const id *key);
void shard_unlock(shard *locked);

/* Calls `visit` on each watched session, with its shard locked. It must not add or remove any. */
void map_visit_watched(map *sessions, void (*visit)(session *each, void *context), void *context);

/* Whether any session has a call in hand, or is about to. */
bool map_is_busy(map *sessions);

void map_add_metrics(map *sessions, buffer *out);

session *shard_find(const shard *locked, const id *key);

/* Asks the CPU for the key's bucket at step 0, for its session at 1, and for its game at 2. */
void shard_prefetch(const shard *locked, const id *key, int step);

/* Finds the session or adds an empty one; NULL when out of memory. */
session *shard_open(shard *locked, const id *key);

/* Replaces the session's game, taking over the caller's reference. `game` may be NULL. */
void shard_set_game(shard *locked, session *owner, snapshot *game);

/*
 * Follows every use of a session: it becomes the most recent, or is freed if nothing needs it, and
 * the shard is trimmed to its budget. A pointer to it stays good only if it is busy or watched.
 */
void shard_settle(shard *locked, session *used);

#endif
