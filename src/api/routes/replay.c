/* /replay: an ended game, whole. Its moves are not cached, so they come from the store. */
#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"
#include "game/history.h"

#include <minesweeper/formats.h>

#include <stdio.h>
#include <stdlib.h>

/* Roughly what a replay takes in memory, for the limit on replies in flight. */
enum {
    BYTES_PER_MOVE = 128,
    BYTES_PER_CELL = 16,
};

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

/* Plays the game again, to learn what each move changed. */
static ms_error add_moves(buffer *out, const ms_replay *replay)
{
    size_t cells = (size_t)ms_size_cells(replay->layout->size);
    ms_changes changes = {.indexes = malloc(cells * sizeof *changes.indexes)};
    ms_game *game = NULL;
    ms_error error = changes.indexes ? ms_game_new(replay->setup, &game) : MS_ERR_MEMORY;

    if (!error)
        error = ms_game_lay(game, replay->layout);
    emit_open(out, "moves", '[');
    for (size_t i = 0; !error && i < replay->move_count; i++) {
        error = ms_game_play(game, &replay->moves[i], &changes);
        if (!error)
            add_move(out, game, &replay->moves[i], &changes);
    }
    emit_close(out, ']');
    ms_game_free(game);
    free(changes.indexes);
    return error;
}

static ms_error write_json(const exchange *ex, const ms_replay *replay, buffer *out)
{
    const snapshot *game = ex->call.after;

    emit_open(out, NULL, '{');
    render_state_members(
        out, &(scene){.audience = &ex->audience, .game = game, .now_ms = game->active_ms});
    add_layout(out, replay->layout);
    ms_error error = add_moves(out, replay);
    emit_close(out, '}');
    buffer_add_char(out, '\n');
    return error;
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
    [REPLAY_RAWVF] = {TEXT_TYPE, "rawvf", write_rawvf},
    [REPLAY_MBF] = {"application/octet-stream", "mbf", write_mbf},
};

static ms_error write_replay(const exchange *ex, const buffer *history, buffer *out)
{
    snapshot *game = NULL;
    ms_layout *layout = NULL;
    buffer moves = {0};
    ms_error error = history_read(history->data, history->size, &game, &moves);

    if (!error)
        error = ms_game_layout(game->minesweeper, &layout);
    if (!error) {
        ms_replay replay = {
            .setup = ms_game_setup(game->minesweeper),
            .layout = layout,
            .moves = (const ms_move *)(void *)moves.data,
            .move_count = moves.size / sizeof(ms_move),
            .player = game->player[0] ? game->player : NULL,
        };
        error = formats[ex->replay_format].write(ex, &replay, out);
    }
    ms_layout_free(layout);
    buffer_free(&moves);
    snapshot_release(game);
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

static void load_history(exchange *ex)
{
    const snapshot *game = ex->call.after;
    size_t size = (size_t)snapshot_version(game) * BYTES_PER_MOVE +
                  (size_t)snapshot_cells(game) * BYTES_PER_CELL;

    if (game->kind != GAME_MINESWEEPER) {
        exchange_refuse_outcome(ex, OUTCOME_WRONG_GAME);
    } else if (!snapshot_has_ended(game)) {
        exchange_refuse_error(ex, MS_ERR_IN_PROGRESS);
    } else if (!http_reserve(ex->request, size)) {
        exchange_free(ex);
    } else {
        exchange_load_history(ex, begin_writing);
    }
}

bool handle_replay(exchange *ex, const arguments *given, problem *found)
{
    if (!exchange_identify(ex, given, found))
        return false;
    ex->replay_format = arguments_number(given, FIELD_REPLAY_FORMAT, REPLAY_JSON);
    exchange_submit(ex, load_history);
    return true;
}
