#include "session/record.h"

#include <stdio.h>
#include <stdlib.h>

bool record_is_earned(const snapshot *game, double max_speed)
{
    if (game->kind != GAME_MINESWEEPER)
        return false;

    ms_state state = ms_game_state(game->minesweeper, game->active_ms);
    if (state.status != MS_WON || !state.ranked)
        return false;

    bool is_one_lucky_click = game->stats.bbbv == 1;
    bool is_too_fast =
        max_speed > 0 && game->stats.bbbv * 1000.0 > max_speed * (double)state.elapsed_ms;
    return !is_one_lucky_click && !is_too_fast;
}

store_record *record_new(const id *watch_id, const snapshot *game)
{
    const ms_setup *setup = ms_game_setup(game->minesweeper);
    ms_state state = ms_game_state(game->minesweeper, game->active_ms);
    store_record *record = malloc(sizeof *record);

    if (!record)
        return NULL;
    *record = (store_record){
        .game = *watch_id,
        .no_guess = setup->no_guess,
        .time_ms = state.elapsed_ms,
        .date_ms = game->active_ms,
        .score = state.score,
        .hints_used = MS_HINTS_PER_GAME - state.hints_left,
        .bbbv = game->stats.bbbv,
    };
    (void)snprintf(record->difficulty, sizeof record->difficulty, "%s", setup->difficulty->name);
    memcpy(record->player, game->player, sizeof record->player);
    return record;
}
