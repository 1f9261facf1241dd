/* Keeps the cache and its watchers in step with the store, whoever changes or removes a game. */
#include "session/internal.h"

#include <stdlib.h>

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
        give_up_refresh(call->turn.games, &call->game);
    session_call_clear(call);
    free(call);
}

/* Loading a game publishes it, so a refresh is just a read. One in the queue is enough. */
void sessions_refresh(sessions *games, const id *game)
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

/* Forgets a game unless it is in use. If it is, and `is_removed`, its turn's end will. */
static bool forget(sessions *games, const id *game, bool is_removed)
{
    shard *locked = map_lock(&games->cache, game);
    session *cached = shard_find(locked, game);
    bool is_in_use = cached && cached->is_busy;

    if (cached && !is_in_use) {
        session_dismiss_watchers(cached);
        shard_set_game(locked, cached, NULL);
        shard_settle(locked, cached);
    }
    if (is_in_use)
        cached->is_removed |= is_removed;
    shard_unlock(locked);
    return !is_in_use;
}

bool sessions_on_release(void *context, const id *game)
{
    return forget(context, game, false);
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
        if (!games->is_shared)
            forget(games, game, true);
        else if (!races_note_change(games->races, game))
            sessions_refresh(games, game);
        return;
    }

    buffer keys = {0};
    map_visit_watched(&games->cache, note_key, &keys);
    for (size_t at = 0; at < keys.size; at += sizeof(id))
        sessions_refresh(games, (const id *)(keys.data + at));
    buffer_free(&keys);
}
