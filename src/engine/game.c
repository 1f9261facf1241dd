/* A game's life and what can be read from it. The moves are in play.c. */
#include "engine/game_private.h"

#include <stdlib.h>
#include <string.h>

/* Each random choice has a stream of its own, so that none depends on the moves before it. */
enum {
    STREAM_LAYOUT,
    STREAM_FIRST_HINT,
};

static size_t footprint(ms_size size)
{
    size_t cells = (size_t)ms_size_cells(size);

    return sizeof(ms_game) + cells + (cells + CHAR_BIT - 1) / CHAR_BIT;
}

static bool setup_is_valid(const ms_setup *setup)
{
    const ms_difficulty *difficulty = setup->difficulty;

    if (setup->first_dig != MS_FIRST_DIG_OPENING &&
        (setup->first_dig != MS_FIRST_DIG_SAFE || setup->no_guess))
        return false;
    if (!difficulty)
        return ms_size_is_valid(setup->size);
    return ms_difficulty_find(difficulty->name) == difficulty &&
           (ms_size_equals(setup->size, (ms_size){0}) ||
            ms_size_equals(setup->size, difficulty->size));
}

ms_error ms_game_new(const ms_setup *setup, ms_game **game)
{
    if (!setup_is_valid(setup))
        return MS_ERR_INVALID;

    ms_size size = setup->difficulty ? setup->difficulty->size : setup->size;
    ms_game *made = calloc(1, footprint(size));
    if (!made)
        return MS_ERR_MEMORY;
    made->setup = *setup;
    made->setup.size = size;
    made->status = MS_READY;
    memset(made->shown, MS_SHOW_HIDDEN, (size_t)game_cells(made));
    *game = made;
    return MS_OK;
}

ms_game *ms_game_copy_to(const ms_game *game, void *memory)
{
    return memcpy(memory, game, ms_game_footprint(game));
}

ms_error ms_game_copy(const ms_game *game, ms_game **copy)
{
    void *made = malloc(ms_game_footprint(game));

    if (!made)
        return MS_ERR_MEMORY;
    *copy = ms_game_copy_to(game, made);
    return MS_OK;
}

void ms_game_free(ms_game *game)
{
    free(game);
}

size_t ms_game_footprint(const ms_game *game)
{
    return footprint(game->setup.size);
}

static int count_mines(const ms_layout *layout)
{
    int cells = ms_size_cells(layout->size);
    int mines = 0;

    for (int i = 0; i < cells; i++)
        mines += layout->is_mine[i];
    return mines;
}

ms_error ms_game_lay(ms_game *game, const ms_layout *layout)
{
    if (game->laid || !ms_size_equals(layout->size, game->setup.size) ||
        count_mines(layout) != layout->size.mines)
        return MS_ERR_INVALID;

    int cells = game_cells(game);
    for (int i = 0; i < cells; i++)
        game_put_mine(game, i, layout->is_mine[i]);
    game->laid = true;
    return MS_OK;
}

bool ms_game_is_laid(const ms_game *game)
{
    return game->laid;
}

ms_error ms_game_layout(const ms_game *game, ms_layout **layout)
{
    ms_size size = game->setup.size;
    ms_layout *made = NULL;

    if (!game->laid)
        return MS_ERR_NOT_STARTED;
    ms_error error = ms_layout_new(size.rows, size.cols, &made);
    if (error)
        return error;

    made->size = size;
    for (int i = 0; i < ms_size_cells(size); i++)
        made->is_mine[i] = game_has_mine(game, i);
    *layout = made;
    return MS_OK;
}

void ms_game_unrank(ms_game *game)
{
    game->setup.unranked = true;
}

void ms_game_random(const ms_game *game, ms_random *random)
{
    int stream = game->laid ? STREAM_FIRST_HINT + game->hints_used : STREAM_LAYOUT;

    ms_random_init(random, &game->setup.key, (uint32_t)stream);
}

const ms_setup *ms_game_setup(const ms_game *game)
{
    return &game->setup;
}

ms_view ms_game_view(const ms_game *game)
{
    return (ms_view){game->setup.size, game->shown};
}

static int64_t elapsed_ms(const ms_game *game, int64_t now_ms)
{
    if (game->status == MS_READY)
        return 0;

    int64_t until_ms = game_has_ended(game) ? game->last_move.at_ms : game_time(game, now_ms);
    /* Unsigned, since times "on any clock" can lie further apart than int64_t holds. */
    uint64_t elapsed = (uint64_t)until_ms - (uint64_t)game->started_ms;
    return elapsed > INT64_MAX ? INT64_MAX : (int64_t)elapsed;
}

ms_state ms_game_state(const ms_game *game, int64_t now_ms)
{
    const ms_setup *setup = &game->setup;

    return (ms_state){
        .status = game->status,
        .ranked = setup->difficulty && !setup->unranked && setup->first_dig != MS_FIRST_DIG_SAFE,
        .version = game->version,
        .last_move = game->last_move,
        .mines_left = setup->size.mines - game->flags,
        .opened = game->opened,
        .progress = game->opened * 100 / game_safe_cells(game),
        .score = game->score,
        .hints_left = MS_HINTS_PER_GAME - game->hints_used,
        .elapsed_ms = elapsed_ms(game, now_ms),
    };
}
