#include "game/snapshot.h"

#include "game/kind.h"

#include <stdlib.h>

snapshot *snapshot_new(game_kind kind, int64_t started_ms)
{
    snapshot *game = malloc(sizeof *game);

    if (game)
        *game = (snapshot){.references = 1, .kind = kind, .active_ms = started_ms};
    return game;
}

snapshot *snapshot_copy(const snapshot *game)
{
    snapshot *copy = snapshot_new(game->kind, game->active_ms);

    if (!copy)
        return NULL;
    if (game->minesweeper && ms_game_copy(game->minesweeper, &copy->minesweeper) != MS_OK) {
        free(copy);
        return NULL;
    }
    copy->revision = game->revision;
    copy->record_rank = game->record_rank;
    copy->stopped_ms = game->stopped_ms;
    copy->is_paused = game->is_paused;
    copy->too_fast = game->too_fast;
    copy->owner = game->owner;
    copy->stats = game->stats;
    copy->number = game->number;
    copy->namings = game->namings;
    memcpy(copy->player, game->player, sizeof copy->player);
    return copy;
}

snapshot *snapshot_retain(snapshot *game)
{
    if (game)
        atomic_fetch_add_explicit(&game->references, 1, memory_order_relaxed);
    return game;
}

void snapshot_release(snapshot *game)
{
    if (game && atomic_fetch_sub_explicit(&game->references, 1, memory_order_acq_rel) == 1) {
        ms_game_free(game->minesweeper);
        free(game);
    }
}

ms_error snapshot_settle(snapshot *game)
{
    if (!game->minesweeper || !snapshot_has_ended(game))
        return MS_OK;
    return ms_game_stats(game->minesweeper, &game->stats);
}

void snapshot_wake(snapshot *game, int64_t now_ms)
{
    if (game->is_paused)
        game->stopped_ms += now_ms - game->active_ms;
    game->is_paused = false;
    game->active_ms = now_ms;
}

ms_status snapshot_status(const snapshot *game)
{
    return game_kinds[game->kind]->status(game);
}

bool snapshot_has_ended(const snapshot *game)
{
    ms_status status = snapshot_status(game);

    return status == MS_WON || status == MS_LOST;
}

int snapshot_version(const snapshot *game)
{
    return game_kinds[game->kind]->version(game);
}

int snapshot_cells(const snapshot *game)
{
    return game->minesweeper ? ms_size_cells(ms_game_setup(game->minesweeper)->size) : 0;
}

size_t snapshot_footprint(const snapshot *game)
{
    return sizeof *game + (game->minesweeper ? ms_game_footprint(game->minesweeper) : 0);
}
