/* /challenge/events: a race's standings as server-sent events. */
#include "api/challenge_query.h"
#include "api/reply/emit.h"
#include "api/reply/render_challenge.h"
#include "api/routes/table.h"
#include "base/clock.h"
#include "base/container.h"
#include "session/races.h"

#include <stdlib.h>

typedef struct race_feed {
    race_reader reader;
    http_stream *stream;
} race_feed;

/* All of an event but its end, where each reader is given the time of its own sending. */
static void describe(buffer *out, const challenge *race, const buffer *rows, int64_t now_ms)
{
    buffer_add_text(out, "event: challenge\ndata: {");
    emit_integer(out, "total", (int64_t)(rows->size / sizeof(entry)));
    render_challenge_members(out, race, now_ms);
    emit_integer(out, "offset", 0);
    sheet_write(out, SHEET_JSON, &standings_form, rows,
                &(standings_context){race, challenge_phase_at(race, now_ms)});
}

static void wake_stream(race_reader *reader)
{
    http_stream_wake(CONTAINER_OF(reader, race_feed, reader)->stream);
}

static bool read_feed(void *context, buffer *out)
{
    race_feed *source = context;
    size_t before = out->size;
    bool goes_on = race_reader_take_news(&source->reader, out);

    if (out->size > before) {
        render_time(out, "now", clock_now_ms());
        buffer_add_text(out, "}\n\n");
    }
    return goes_on;
}

static void close_feed(void *context)
{
    race_feed *source = context;

    race_reader_stop(&source->reader);
    free(source);
}

static void open_stream(query *base)
{
    const challenge *race = &((challenge_query *)base)->challenge;
    exchange *ex = base->ex;

    /* EventSource reconnects whenever a stream ends, and only a 204 stops it. */
    if (clock_now_ms() >= race->closes_ms + RACE_AFTERMATH_MS) {
        exchange_reply_nothing(ex);
        return;
    }

    race_feed *source = malloc(sizeof *source);
    if (!source) {
        exchange_refuse_error(ex, MS_ERR_MEMORY);
        return;
    }
    *source = (race_feed){.reader = {.race = race->id, .describe = describe, .wake = wake_stream}};
    source->stream = http_reply_stream(ex->request, &(http_source){source, read_feed, close_feed});
    if (source->stream)
        race_reader_start(&source->reader, ex->service->games);
    else
        free(source);
    exchange_free(ex);
}

static void find_race(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;

    if (challenge_query_find(asked, db))
        challenge_query_is_race(asked);
}

bool handle_race_events(exchange *ex, const arguments *given, problem *found)
{
    if (!challenge_query_new(ex, sizeof(challenge_query), FIELD_CHALLENGE_ID, given, found))
        return false;
    query_read(ex->query, find_race, open_stream);
    return true;
}
