/* Stored games: whatever is read can be shown, and once ended can be replayed and reviewed. */
#include "fuzz/fuzz.h"

#include "api/reply/render.h"
#include "game/history.h"

#include <minesweeper/review.h>

static void show(const snapshot *game)
{
    const audience watcher = {0};
    const scene shown = {.audience = &watcher, .game = game, .now_ms = game->active_ms};
    buffer out = {0};

    render_state(&out, &shown);
    fuzz_expect_json(&out);
    render_state_text(&out, &shown);
    buffer_free(&out);
}

static void replay(const snapshot *game, const buffer *moves)
{
    ms_layout *layout;
    ms_review *review;
    buffer out = {0};

    assert(ms_game_layout(game->minesweeper, &layout) == MS_OK);
    const ms_replay whole = {.setup = ms_game_setup(game->minesweeper),
                             .layout = layout,
                             .moves = (const void *)moves->data,
                             .move_count = moves->size / sizeof(ms_move),
                             .player = game->player};

    assert(ms_replay_write_rawvf(&whole, fuzz_write, &out) == MS_OK);
    assert(ms_replay_review(&whole, &review) == MS_OK);
    ms_review_free(review);
    buffer_free(&out);
    ms_layout_free(layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    snapshot *game;
    buffer moves = {0};

    if (history_read(data, size, &game, &moves) == MS_OK) {
        show(game);
        if (game->kind == GAME_MINESWEEPER && snapshot_has_ended(game))
            replay(game, &moves);
        snapshot_release(game);
    }
    buffer_free(&moves);
    return 0;
}
