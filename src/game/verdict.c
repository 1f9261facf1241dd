#include "game/verdict.h"

bool verdict_earns_record(const snapshot *game, double max_speed)
{
    ms_state state = snapshot_state(game, game->active_ms);

    if (state.status != MS_WON || !state.ranked)
        return false;

    bool is_one_lucky_click = game->stats.bbbv == 1;
    bool is_too_fast =
        max_speed > 0 && game->stats.bbbv * 1000.0 > max_speed * (double)state.elapsed_ms;
    return !is_one_lucky_click && !is_too_fast;
}
