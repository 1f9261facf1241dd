#include "game/replay.h"

#include "game/history.h"

ms_error stored_replay_read(stored_replay *replay, const buffer *history)
{
    *replay = (stored_replay){0};

    ms_error error = history_read(history->data, history->size, &replay->game, &replay->moves);
    if (!error)
        error = ms_game_layout(replay->game->minesweeper, &replay->layout);
    if (error)
        return error;

    replay->whole = (ms_replay){
        .setup = ms_game_setup(replay->game->minesweeper),
        .layout = replay->layout,
        .moves = (const ms_move *)(void *)replay->moves.data,
        .move_count = replay->moves.size / sizeof(ms_move),
        .player = replay->game->player[0] ? replay->game->player : NULL,
    };
    return MS_OK;
}

void stored_replay_free(stored_replay *replay)
{
    snapshot_release(replay->game);
    ms_layout_free(replay->layout);
    buffer_free(&replay->moves);
}

ms_error stored_replay_find_opening(const stored_replay *replay, int *version)
{
    ms_game *game = NULL;
    ms_state state = {.status = MS_READY};
    ms_error error = ms_game_new(replay->whole.setup, &game);

    if (!error)
        error = ms_game_lay(game, replay->layout);
    while (!error && state.status == MS_READY) {
        error = ms_game_play(game, &replay->whole.moves[state.version], NULL);
        state = ms_game_state(game, 0);
    }
    *version = state.version - (state.status == MS_LOST);
    ms_game_free(game);
    return error;
}
