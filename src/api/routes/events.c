/* /events: a game's states as server-sent events. */
#include "api/routes/table.h"
#include "base/clock.h"
#include "base/container.h"
#include "session/watcher.h"

#include <stdio.h>
#include <stdlib.h>

/* Joins a watcher of the game to the stream that it feeds. */
typedef struct feed {
    watcher reader;
    http_stream *stream;
    audience audience;
} feed;

static void wake_stream(watcher *reader)
{
    http_stream_wake(CONTAINER_OF(reader, feed, reader)->stream);
}

static bool read_feed(void *context, buffer *out)
{
    feed *source = context;
    bool ended;
    snapshot *game = watcher_take_news(&source->reader, &ended);

    if (game) {
        buffer_add_text(out, "event: state\nid: ");
        buffer_add_integer(out, snapshot_version(game));
        buffer_add_text(out, "\ndata: ");
        render_state(
            out, &(scene){.audience = &source->audience, .game = game, .now_ms = clock_now_ms()});
        buffer_add_text(out, "\n\n");
        snapshot_release(game);
    }
    return !ended;
}

static void close_feed(void *context)
{
    feed *source = context;

    watcher_stop(&source->reader);
    free(source);
}

/* EventSource reconnects whenever a stream ends, and only a 204 stops it. */
static bool has_seen_the_end(const exchange *ex)
{
    const char *last_seen = http_header(ex->request, "Last-Event-ID");
    char version[16];

    (void)snprintf(version, sizeof version, "%d", snapshot_version(ex->call.after));
    return snapshot_has_ended(ex->call.after) && last_seen &&
           span_equals(span_trim(span_of(last_seen)), version);
}

static void open_stream(exchange *ex)
{
    if (ex->call.after->kind != GAME_MINESWEEPER) {
        exchange_refuse_outcome(ex, OUTCOME_WRONG_GAME);
        return;
    }
    if (has_seen_the_end(ex)) {
        exchange_reply_nothing(ex);
        return;
    }

    feed *source = malloc(sizeof *source);
    if (!source) {
        exchange_refuse_error(ex, MS_ERR_MEMORY);
        return;
    }
    *source = (feed){
        .reader = {.game = ex->audience.watch_id, .wake = wake_stream},
        .audience = ex->audience,
    };
    source->stream = http_reply_stream(ex->request, &(http_source){source, read_feed, close_feed});
    if (source->stream)
        watcher_start(&source->reader, ex->service->games, ex->call.after);
    else
        free(source);
    exchange_free(ex);
}

bool handle_events(exchange *ex, const arguments *given, problem *found)
{
    if (!exchange_identify(ex, given, found))
        return false;
    ex->is_stream = true;
    exchange_submit(ex, open_stream);
    return true;
}
