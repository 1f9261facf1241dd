/* Keeps watchers in step with their games, whichever server changes or removes them. */
#include "session/internal.h"

#include <stdlib.h>

void session_publish(session *watched)
{
    if (!watched->committed)
        return;
    LIST_FOR_EACH (watcher, each, &watched->watchers, link)
        watcher_offer(each, watched->committed);
}

void session_dismiss_watchers(session *watched)
{
    LIST_FOR_EACH (watcher, each, &watched->watchers, link)
        watcher_dismiss(each);
}

/* Watchers that may have missed a move are sent away, so that they reconnect and catch up. */
static void give_up_refresh(sessions *games, const id *game)
{
    shard *locked = map_lock(&games->cache, game);
    session *watched = shard_find(locked, game);

    if (watched) {
        watched->awaits_refresh = false;
        session_dismiss_watchers(watched);
    }
    shard_unlock(locked);
}

static void on_refreshed(session_call *call)
{
    /* A store that was away announces, once it is back, that any game may have changed. */
    if (call->outcome != OUTCOME_OK && call->outcome != OUTCOME_UNAVAILABLE)
        give_up_refresh(call->games, &call->game);
    session_call_clear(call);
    free(call);
}

/* Loading a game publishes it, so a refresh is just a read. One in the queue is enough. */
static void refresh(sessions *games, const id *game)
{
    shard *locked = map_lock(&games->cache, game);
    session *watched = shard_find(locked, game);
    bool is_needed = watched && watched->watchers.first && !watched->awaits_refresh &&
                     (games->is_shared || !watched->committed);

    if (is_needed && games->is_shared)
        watched->awaits_refresh = true;
    shard_unlock(locked);
    if (!is_needed)
        return;

    session_call *call = calloc(1, sizeof *call);
    if (!call) {
        give_up_refresh(games, game);
        return;
    }
    call->game = *game;
    call->done = on_refreshed;
    sessions_submit(games, call);
}

void sessions_watch(sessions *games, watcher *reader, snapshot *first)
{
    shard *locked = map_lock(&games->cache, &reader->game);

    watcher_offer(reader, first);
    reader->session = shard_open(locked, &reader->game);
    if (reader->session) {
        if (!reader->session->watchers.first)
            LIST_PREPEND(&locked->watched, reader->session, watched_link);
        LIST_PREPEND(&reader->session->watchers, reader, link);
        if (reader->session->committed)
            watcher_offer(reader, reader->session->committed);
    } else {
        watcher_dismiss(reader);
    }
    shard_unlock(locked);

    refresh(games, &reader->game); /* for a move made since `first` was read */
}

void sessions_unwatch(sessions *games, watcher *reader)
{
    shard *locked = map_lock(&games->cache, &reader->game);

    if (reader->session) {
        LIST_REMOVE(&reader->session->watchers, reader, link);
        if (!reader->session->watchers.first)
            LIST_REMOVE(&locked->watched, reader->session, watched_link);
        shard_settle(locked, reader->session);
    }
    watcher_clear(reader);
    shard_unlock(locked);
}

snapshot *sessions_take_news(sessions *games, watcher *reader, bool *ended)
{
    shard *locked = map_lock(&games->cache, &reader->game);
    snapshot *news = watcher_take(reader);

    *ended = news ? snapshot_has_ended(news) : reader->is_dismissed;
    shard_unlock(locked);
    return news;
}

bool sessions_on_release(void *context, const id *game)
{
    sessions *games = context;
    shard *locked = map_lock(&games->cache, game);
    session *cached = shard_find(locked, game);
    bool is_in_use = cached && cached->is_busy;

    if (cached && !is_in_use) {
        session_dismiss_watchers(cached);
        shard_set_game(locked, cached, NULL);
        shard_settle(locked, cached);
    }
    shard_unlock(locked);
    return !is_in_use;
}

static void note_key(session *each, void *keys)
{
    if (buffer_reserve(keys, sizeof each->key))
        buffer_add(keys, &each->key, sizeof each->key);
    else
        session_dismiss_watchers(each);
}

void sessions_on_changed(void *context, const id *game)
{
    sessions *games = context;

    if (game) {
        refresh(games, game);
        return;
    }

    buffer keys = {0};
    map_visit_watched(&games->cache, note_key, &keys);
    for (size_t at = 0; at < keys.size; at += sizeof(id))
        refresh(games, (const id *)(keys.data + at));
    buffer_free(&keys);
}
