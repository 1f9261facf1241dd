#include "session/result.h"

#include "base/container.h"
#include "game/verdict.h"
#include "session/internal.h"
#include "tables/records.h"

static bool sets_record(const session_call *call)
{
    const snapshot *before = call->turn.session->committed;

    return before && before->minesweeper && !snapshot_has_ended(before) &&
           verdict_earns_record(call->draft.game, call->turn.games->options.max_record_speed);
}

static bool renames_record(const session_call *call)
{
    return call->change.kind == CHANGE_PLAYER && call->draft.game->record_rank > 0;
}

bool result_is_due(const session_call *call)
{
    return sets_record(call) || renames_record(call);
}

static record record_of(const id *watch_id, const snapshot *game)
{
    const ms_setup *setup = ms_game_setup(game->minesweeper);
    ms_state state = snapshot_state(game, game->active_ms);
    record earned = {
        .game = *watch_id,
        .category = {setup->difficulty, setup->no_guess},
        .time_ms = state.elapsed_ms,
        .date_ms = game->active_ms,
        .score = state.score,
        .hints_used = MS_HINTS_PER_GAME - state.hints_left,
        .bbbv = game->stats.bbbv,
    };

    memcpy(earned.player, game->player, sizeof earned.player);
    return earned;
}

void result_write(store_commit *commit, sql *db)
{
    session_call *call = CONTAINER_OF(commit, session_call, turn.commit);
    snapshot *game = call->draft.game;

    if (renames_record(call)) {
        records_rename(db, &call->game, game->player);
    } else {
        record earned = record_of(&call->game, game);

        game->record_rank = records_enter(db, &earned, call->turn.games->options.max_records);
    }
}
