#include "api/reply/render_replay.h"

#include "api/reply/emit.h"
#include "api/reply/names.h"

#include <stdlib.h>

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

ms_error render_replay(buffer *out, const scene *end, const ms_replay *replay)
{
    emit_open(out, NULL, '{');
    render_state_members(out, end);
    add_layout(out, replay->layout);
    emit_open(out, "moves", '[');
    ms_error error = add_moves(out, replay, add_move);
    emit_close(out, ']');
    emit_close(out, '}');
    buffer_add_char(out, '\n');
    return error;
}

/* The final board shows every mine, so the layout is left out. */
ms_error render_replay_text(buffer *out, const scene *end, const ms_replay *replay)
{
    render_state_text(out, end);
    buffer_add_text(out, "\nversion    seconds  changes  move\n");
    return add_moves(out, replay, add_move_text);
}
