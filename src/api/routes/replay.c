/* /replay: an ended game, whole. */
#include "game/replay.h"
#include "api/ended_game.h"
#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"

#include <stdio.h>
#include <stdlib.h>

static bool add_to_buffer(void *out, const void *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return !((buffer *)out)->failed;
}

static void add_layout(buffer *out, const ms_layout *layout)
{
    char line[MS_MAX_SIDE];
    const bool *is_mine = layout->is_mine;

    emit_open(out, "layout", '[');
    for (int row = 0; row < layout->size.rows; row++) {
        for (int col = 0; col < layout->size.cols; col++)
            line[col] = *is_mine++ ? '*' : '.';
        emit_plain(out, NULL, line, (size_t)layout->size.cols);
    }
    emit_close(out, ']');
}

static void add_move(buffer *out, const ms_game *game, const ms_move *move,
                     const ms_changes *changes)
{
    emit_open(out, NULL, '{');
    render_move_members(out, move);
    emit_text(out, "mark", move->action == MS_FLAG ? mark_names[move->mark] : NULL);
    emit_integer(out, "atMs", ms_game_state(game, move->at_ms).elapsed_ms);
    emit_open(out, "changes", '[');
    for (int i = 0; i < changes->count; i++)
        render_change(out, ms_game_view(game), changes->indexes[i]);
    emit_close(out, ']');
    emit_close(out, '}');
}

static void add_move_text(buffer *out, const ms_game *game, const ms_move *move,
                          const ms_changes *changes)
{
    ms_state state = ms_game_state(game, move->at_ms);

    buffer_add_format(out, "%7d %10.3f %8d  %s", state.version, (double)state.elapsed_ms / 1000,
                      changes->count, action_names[move->action]);
    if (move->action != MS_RESIGN)
        buffer_add_format(out, " (%d, %d)", move->cell.row, move->cell.col);
    if (move->action == MS_FLAG)
        buffer_add_format(out, "  mark %s", mark_names[move->mark]);
    buffer_add_char(out, '\n');
}

typedef void move_writer(buffer *out, const ms_game *game, const ms_move *move,
                         const ms_changes *changes);

/* Plays the game again, to learn what each move changed. */
static ms_error add_moves(buffer *out, const ms_replay *replay, move_writer *add)
{
    size_t cells = (size_t)ms_size_cells(replay->layout->size);
    ms_changes changes = {.indexes = malloc(cells * sizeof *changes.indexes)};
    ms_game *game = NULL;
    ms_error error = changes.indexes ? ms_game_new(replay->setup, &game) : MS_ERR_MEMORY;

    if (!error)
        error = ms_game_lay(game, replay->layout);
    for (size_t i = 0; !error && i < replay->move_count; i++) {
        error = ms_game_play(game, &replay->moves[i], &changes);
        if (!error)
            add(out, game, &replay->moves[i], &changes);
    }
    ms_game_free(game);
    free(changes.indexes);
    return error;
}

static scene final_scene(const exchange *ex)
{
    const snapshot *game = ex->call.after;

    return (scene){.audience = &ex->audience, .game = game, .now_ms = game->active_ms};
}

static ms_error write_json(const exchange *ex, const ms_replay *replay, buffer *out)
{
    const scene end = final_scene(ex);

    emit_open(out, NULL, '{');
    render_state_members(out, &end);
    add_layout(out, replay->layout);
    emit_open(out, "moves", '[');
    ms_error error = add_moves(out, replay, add_move);
    emit_close(out, ']');
    emit_close(out, '}');
    buffer_add_char(out, '\n');
    return error;
}

/* The final board shows every mine, so the layout is left out. */
static ms_error write_text(const exchange *ex, const ms_replay *replay, buffer *out)
{
    const scene end = final_scene(ex);

    render_state_text(out, &end);
    buffer_add_text(out, "\nversion    seconds  changes  move\n");
    return add_moves(out, replay, add_move_text);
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
