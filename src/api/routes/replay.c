/* /replay: an ended game, whole. */
#include "game/replay.h"
#include "api/ended_game.h"
#include "api/reply/render_replay.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"
#include "base/clock.h"

#include <stdio.h>

static bool add_to_buffer(void *out, const void *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return !((buffer *)out)->failed;
}

static scene final_scene(const exchange *ex)
{
    return (scene){.audience = &ex->audience, .game = ex->call.after, .now_ms = clock_now_ms()};
}

static ms_error write_json(const exchange *ex, const ms_replay *replay, buffer *out)
{
    const scene end = final_scene(ex);

    return render_replay(out, &end, replay);
}

static ms_error write_text(const exchange *ex, const ms_replay *replay, buffer *out)
{
    const scene end = final_scene(ex);

    return render_replay_text(out, &end, replay);
}

static ms_error write_rawvf(const exchange *ex, const ms_replay *replay, buffer *out)
{
    (void)ex;
    return ms_replay_write_rawvf(replay, add_to_buffer, out);
}

static ms_error write_mbf(const exchange *ex, const ms_replay *replay, buffer *out)
{
    (void)ex;
    return ms_layout_write_mbf(replay->layout, add_to_buffer, out);
}

static const struct {
    const char *content_type;
    const char *extension; /* of the file that a browser saves it as, or NULL */
    ms_error (*write)(const exchange *ex, const ms_replay *replay, buffer *out);
} formats[] = {
    [REPLAY_JSON] = {JSON_TYPE, NULL, write_json},
    [REPLAY_TEXT] = {TEXT_TYPE, NULL, write_text},
    [REPLAY_RAWVF] = {TEXT_TYPE, "rawvf", write_rawvf},
    [REPLAY_MBF] = {"application/octet-stream", "mbf", write_mbf},
};

static ms_error write_replay(const exchange *ex, const buffer *history, buffer *out)
{
    stored_replay replay;
    ms_error error = stored_replay_read(&replay, history);

    if (!error)
        error = formats[ex->replay_format].write(ex, &replay.whole, out);
    stored_replay_free(&replay);
    return error;
}

static void name_the_file(const exchange *ex, const char *extension)
{
    char watch_id[ID_TEXT_LENGTH + 1];
    char disposition[96];

    id_format(&ex->audience.watch_id, watch_id);
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"%s.%s\"", watch_id,
                   extension);
    http_set_header(ex->request, "Content-Disposition", disposition);
}

static void begin_writing(exchange *ex)
{
    if (formats[ex->replay_format].extension)
        name_the_file(ex, formats[ex->replay_format].extension);
    worker_reply_start(ex, write_replay, &ex->history.bytes,
                       formats[ex->replay_format].content_type);
}

bool handle_replay(exchange *ex, const arguments *given, problem *found)
{
    static const ended_game_use use = {"A replay", begin_writing};

    if (!exchange_identify(ex, given, found))
        return false;
    ex->replay_format = arguments_number(given, FIELD_REPLAY_FORMAT, REPLAY_JSON);
    ended_game_load(ex, &use);
    return true;
}
