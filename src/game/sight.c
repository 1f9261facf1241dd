#include "game/sight.h"

#include "base/clock.h"

enum {
    /* By then no replica's clock still allows a move. */
    SEAL_DELAY_MS = 2 * CLOCK_TOLERANCE_MS
};

/* A race closes early only once no attempt is in play, so its seal need not wait. */
bool sight_is_sealed(const game_attempt *attempt, viewpoint when)
{
    return attempt->exists && attempt->shares_board && when.closed_early_ms == 0 &&
           when.now_ms < sight_seal_ends_ms(attempt);
}

int64_t sight_seal_ends_ms(const game_attempt *attempt)
{
    return attempt->closes_ms + SEAL_DELAY_MS;
}

bool sight_depends_on_race(const snapshot *game)
{
    return game->attempt.is_race && snapshot_has_ended(game);
}

sight sight_of(const snapshot *game, viewpoint when)
{
    sight seen = {
        .view = ms_game_view(game->minesweeper),
        .stats = snapshot_has_ended(game) ? &game->stats : NULL,
        .is_sealed = sight_is_sealed(&game->attempt, when),
        .is_closed = when.closed_early_ms > 0 || when.now_ms >= game->attempt.closes_ms,
        .closes_ms = when.closed_early_ms > 0 ? when.closed_early_ms : game->attempt.closes_ms,
    };

    if (seen.is_sealed && game->cells_as_left) {
        seen.view.cells = game->cells_as_left;
        seen.stats = NULL;
    }
    return seen;
}
