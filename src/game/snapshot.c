#include "game/snapshot.h"

#include "base/spares.h"
#include "game/kind.h"

#include <stdlib.h>

static snapshot *allocate(game_kind kind, int64_t started_ms, size_t room_size)
{
    snapshot *game = spares_take(sizeof *game + room_size);

    if (game)
        *game = (snapshot){
            .references = 1, .kind = kind, .room_size = room_size, .active_ms = started_ms};
    return game;
}

snapshot *snapshot_new(game_kind kind, int64_t started_ms)
{
    return allocate(kind, started_ms, 0);
}

static bool keep_cells(snapshot *game, const char *cells)
{
    size_t size = (size_t)ms_size_cells(ms_game_setup(game->minesweeper)->size);

    game->cells_as_left = malloc(size);
    if (game->cells_as_left)
        memcpy(game->cells_as_left, cells, size);
    return game->cells_as_left != NULL;
}

snapshot *snapshot_copy(const snapshot *game)
{
    size_t room_size = game->minesweeper ? ms_game_footprint(game->minesweeper) : 0;
    snapshot *copy = allocate(game->kind, game->active_ms, room_size);

    if (!copy)
        return NULL;
    if (game->minesweeper)
        copy->minesweeper = ms_game_copy_to(game->minesweeper, copy->room);
    if (game->cells_as_left && !keep_cells(copy, game->cells_as_left)) {
        snapshot_release(copy);
        return NULL;
    }
    copy->revision = game->revision;
    copy->record_rank = game->record_rank;
    copy->stopped_ms = game->stopped_ms;
    copy->is_paused = game->is_paused;
    copy->too_fast = game->too_fast;
    copy->owner = game->owner;
    copy->attempt = game->attempt;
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
        if (game->room_size == 0)
            ms_game_free(game->minesweeper);
        free(game->cells_as_left);
        spares_give(game, sizeof *game + game->room_size);
    }
}

ms_error snapshot_play(snapshot *game, const ms_move *move)
{
    if (!game->attempt.exists)
        return ms_game_play(game->minesweeper, move, NULL);

    ms_view view = ms_game_view(game->minesweeper);
    char left[ATTEMPT_MOST_CELLS];
    int cells = snapshot_cells(game);

    memcpy(left, view.cells, (size_t)cells);
    ms_error error = ms_game_play(game->minesweeper, move, NULL);
    if (error || snapshot_status(game) != MS_LOST)
        return error;

    /* Only what the move itself opened is added to what the player saw before it. */
    for (int index = 0; index < cells; index++) {
        if (ms_shows_number(view.cells[index]) || view.cells[index] == MS_SHOW_HIT_MINE)
            left[index] = view.cells[index];
    }
    return keep_cells(game, left) ? MS_OK : MS_ERR_MEMORY;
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

bool snapshot_is_past_close(const snapshot *game, int64_t now_ms)
{
    return game->attempt.exists && now_ms >= game->attempt.closes_ms;
}

bool snapshot_is_overdue(const snapshot *game, int64_t now_ms)
{
    return snapshot_is_past_close(game, now_ms) && !snapshot_has_ended(game);
}

int snapshot_cells(const snapshot *game)
{
    return game->minesweeper ? ms_size_cells(ms_game_setup(game->minesweeper)->size) : 0;
}

size_t snapshot_footprint(const snapshot *game)
{
    return sizeof *game + (game->minesweeper ? ms_game_footprint(game->minesweeper) : 0) +
           (game->cells_as_left ? (size_t)snapshot_cells(game) : 0);
}
