#include "session/watcher.h"

#include "session/internal.h"

enum {
    /* What a stalled reader may keep alive besides the newest state. */
    BACKLOG_BYTES = 16 * 1024
};

static void clear_backlog(watcher *reader)
{
    while (reader->backlog_count > 0)
        snapshot_release(reader->backlog[--reader->backlog_count]);
}

/* Queues the state if it is news. A reader that has fallen too far behind skips to it. */
static void offer(watcher *reader, snapshot *game)
{
    if (!game || game->revision < reader->next_revision)
        return;
    if (reader->backlog_count == WATCHER_BACKLOG ||
        (size_t)reader->backlog_count * snapshot_footprint(game) > BACKLOG_BYTES)
        clear_backlog(reader);
    reader->backlog[reader->backlog_count++] = snapshot_retain(game);
    reader->next_revision = game->revision + 1;
    reader->wake(reader);
}

static void dismiss(watcher *reader)
{
    reader->is_dismissed = true;
    reader->wake(reader);
}

void session_publish(session *watched)
{
    LIST_FOR_EACH (watcher, each, &watched->watchers, link)
        offer(each, watched->committed);
}

void session_dismiss_watchers(session *watched)
{
    LIST_FOR_EACH (watcher, each, &watched->watchers, link)
        dismiss(each);
}

void watcher_start(watcher *reader, sessions *games, snapshot *first)
{
    shard *locked = map_lock(&games->cache, &reader->game);
    session *watched = shard_open(locked, &reader->game);

    reader->games = games;
    reader->session = watched;
    offer(reader, first);
    if (watched) {
        if (!watched->watchers.first)
            LIST_PREPEND(&locked->watched, watched, watched_link);
        LIST_PREPEND(&watched->watchers, reader, link);
        offer(reader, watched->committed);
    } else {
        dismiss(reader);
    }
    shard_unlock(locked);

    sessions_refresh(games, &reader->game); /* for a move made since `first` was read */
}

void watcher_stop(watcher *reader)
{
    shard *locked = map_lock(&reader->games->cache, &reader->game);
    session *watched = reader->session;

    if (watched) {
        LIST_REMOVE(&watched->watchers, reader, link);
        if (!watched->watchers.first)
            LIST_REMOVE(&locked->watched, watched, watched_link);
        shard_settle(locked, watched);
    }
    clear_backlog(reader);
    shard_unlock(locked);
}

snapshot *watcher_take_news(watcher *reader, bool *ended)
{
    shard *locked = map_lock(&reader->games->cache, &reader->game);
    snapshot *news = reader->backlog_count > 0 ? reader->backlog[0] : NULL;

    if (news) {
        reader->backlog_count--;
        memmove(reader->backlog, reader->backlog + 1,
                (size_t)reader->backlog_count * sizeof(snapshot *));
    }
    *ended = news ? snapshot_has_ended(news) : reader->is_dismissed;
    shard_unlock(locked);
    return news;
}
