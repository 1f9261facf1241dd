#include "session/map.h"

#include "base/metrics.h"

#include <stdlib.h>

enum {
    FIRST_BUCKET_COUNT = 16,
    /* Its share of the buckets, and what malloc and the spares add to it and its snapshot. */
    SESSION_OVERHEAD = 64,
    EXPERT_SNAPSHOT_SIZE = 1024, /* about */
};

void map_init(map *sessions, size_t budget)
{
    for (shard *each = sessions->shards; each < sessions->shards + MAP_SHARDS; each++)
        *each = (shard){.lock = PTHREAD_MUTEX_INITIALIZER, .budget = budget / MAP_SHARDS};
}

void map_destroy(map *sessions)
{
    for (shard *each = sessions->shards; each < sessions->shards + MAP_SHARDS; each++) {
        for (size_t i = 0; i < each->bucket_count; i++) {
            for (session *doomed = each->buckets[i], *next; doomed; doomed = next) {
                next = doomed->next_in_bucket;
                snapshot_release(doomed->committed);
                free(doomed);
            }
        }
        free(each->buckets);
    }
}

shard *map_lock(map *sessions, const id *key)
{
    shard *home = &sessions->shards[id_hash(key) % MAP_SHARDS];

    pthread_mutex_lock(&home->lock);
    return home;
}

void shard_unlock(shard *locked)
{
    pthread_mutex_unlock(&locked->lock);
}

void map_visit_watched(map *sessions, void (*visit)(session *each, void *context), void *context)
{
    for (shard *each = sessions->shards; each < sessions->shards + MAP_SHARDS; each++) {
        pthread_mutex_lock(&each->lock);
        LIST_FOR_EACH (session, found, &each->watched, watched_link)
            visit(found, context);
        shard_unlock(each);
    }
}

bool map_is_busy(map *sessions)
{
    bool is_busy = false;

    for (shard *each = sessions->shards; each < sessions->shards + MAP_SHARDS; each++) {
        pthread_mutex_lock(&each->lock);
        for (size_t i = 0; i < each->bucket_count; i++) {
            for (const session *found = each->buckets[i]; found; found = found->next_in_bucket)
                is_busy |= found->is_busy || found->awaits_refresh;
        }
        shard_unlock(each);
    }
    return is_busy;
}

void map_add_metrics(map *sessions, buffer *out)
{
    uint64_t games = 0;
    uint64_t bytes = 0;
    uint64_t hits = 0;
    uint64_t misses = 0;

    for (shard *each = sessions->shards; each < sessions->shards + MAP_SHARDS; each++) {
        pthread_mutex_lock(&each->lock);
        games += each->session_count;
        bytes += each->bytes;
        hits += each->hits;
        misses += each->misses;
        shard_unlock(each);
    }
    metrics_add_gauge(out, "cache_games", "Games in memory.", games);
    metrics_add_gauge(out, "cache_bytes", "Memory that the cached games hold.", bytes);
    metrics_add_counter(out, "cache_hits_total", "Uses of a game that was in memory.", hits);
    metrics_add_counter(out, "cache_misses_total", "Uses of a game that was not.", misses);
}

static session **bucket_of(session **buckets, size_t count, const id *key)
{
    return &buckets[(id_hash(key) / MAP_SHARDS) & (count - 1)];
}

static void link_session(session **buckets, size_t count, session *added)
{
    session **bucket = bucket_of(buckets, count, &added->key);

    added->next_in_bucket = *bucket;
    *bucket = added;
}

static bool add_buckets(shard *locked)
{
    size_t count = locked->bucket_count == 0 ? FIRST_BUCKET_COUNT : 2 * locked->bucket_count;
    session **buckets = calloc(count, sizeof(session *));

    if (!buckets)
        return false;
    for (size_t i = 0; i < locked->bucket_count; i++) {
        for (session *moved = locked->buckets[i], *next; moved; moved = next) {
            next = moved->next_in_bucket;
            link_session(buckets, count, moved);
        }
    }
    free(locked->buckets);
    locked->buckets = buckets;
    locked->bucket_count = count;
    return true;
}

session *shard_find(const shard *locked, const id *key)
{
    if (locked->bucket_count == 0)
        return NULL;

    session *found = *bucket_of(locked->buckets, locked->bucket_count, key);
    while (found && !id_equal(&found->key, key))
        found = found->next_in_bucket;
    return found;
}

static void prefetch_game_and_neighbours(const session *found)
{
    prefetch(found->committed, EXPERT_SNAPSHOT_SIZE);
    prefetch(found->idle_link.previous, sizeof *found);
    prefetch(found->idle_link.next, sizeof *found);
}

void shard_prefetch(const shard *locked, const id *key, int step)
{
    if (locked->bucket_count == 0)
        return;

    session **bucket = bucket_of(locked->buckets, locked->bucket_count, key);
    if (step == 0) {
        prefetch(bucket, sizeof(session *));
    } else if (step == 1) {
        prefetch(*bucket, sizeof(session));
    } else {
        const session *found = shard_find(locked, key);

        if (found)
            prefetch_game_and_neighbours(found);
    }
}

session *shard_open(shard *locked, const id *key)
{
    session *opened = shard_find(locked, key);

    if (opened)
        return opened;
    if (locked->session_count == locked->bucket_count && !add_buckets(locked))
        return NULL;
    opened = calloc(1, sizeof *opened);
    if (!opened)
        return NULL;

    opened->key = *key;
    link_session(locked->buckets, locked->bucket_count, opened);
    locked->session_count++;
    return opened;
}

static size_t cost_of(const snapshot *game)
{
    return game ? SESSION_OVERHEAD + sizeof(session) + snapshot_footprint(game) : 0;
}

void shard_set_game(shard *locked, session *owner, snapshot *game)
{
    locked->bytes = locked->bytes - cost_of(owner->committed) + cost_of(game);
    snapshot_release(owner->committed);
    owner->committed = game;
}

static void remove_session(shard *locked, session *removed)
{
    session **link = bucket_of(locked->buckets, locked->bucket_count, &removed->key);

    while (*link != removed)
        link = &(*link)->next_in_bucket;
    *link = removed->next_in_bucket;
    locked->session_count--;
    free(removed);
}

/* Puts the session where its state says that it belongs. */
static void file_session(shard *locked, session *filed)
{
    if (filed->is_listed)
        LIST_REMOVE(&locked->idle, filed, idle_link);
    filed->is_listed = !filed->is_busy && filed->committed;
    if (filed->is_listed)
        LIST_APPEND(&locked->idle, filed, idle_link);
    else if (!filed->is_busy && !filed->watchers.first)
        remove_session(locked, filed);
}

void shard_settle(shard *locked, session *used)
{
    file_session(locked, used);

    /* A watched game is forgotten like any other: only its watchers keep their place. */
    session *oldest = locked->idle.first;
    while (oldest && locked->bytes > locked->budget) {
        session *next = oldest->idle_link.next;

        shard_set_game(locked, oldest, NULL);
        file_session(locked, oldest);
        oldest = next;
    }
}
