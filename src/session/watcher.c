#include "session/watcher.h"

enum {
    /* What a stalled reader may keep alive besides the newest state. */
    BACKLOG_BYTES = 16 * 1024
};

void watcher_offer(watcher *reader, snapshot *game)
{
    int version = snapshot_version(game);

    if (version < reader->next_version)
        return;
    if (reader->backlog_count == WATCHER_BACKLOG ||
        (size_t)reader->backlog_count * snapshot_footprint(game) > BACKLOG_BYTES)
        watcher_clear(reader);
    reader->backlog[reader->backlog_count++] = snapshot_retain(game);
    reader->next_version = version + 1;
    reader->wake(reader);
}

void watcher_dismiss(watcher *reader)
{
    reader->is_dismissed = true;
    reader->wake(reader);
}

snapshot *watcher_take(watcher *reader)
{
    if (reader->backlog_count == 0)
        return NULL;

    snapshot *oldest = reader->backlog[0];
    reader->backlog_count--;
    memmove(reader->backlog, reader->backlog + 1,
            (size_t)reader->backlog_count * sizeof(snapshot *));
    return oldest;
}

void watcher_clear(watcher *reader)
{
    while (reader->backlog_count > 0)
        snapshot_release(reader->backlog[--reader->backlog_count]);
}
