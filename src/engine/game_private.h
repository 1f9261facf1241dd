/* The inside of a game, shared by the engine's files and hidden from everyone else. */
#ifndef ENGINE_GAME_PRIVATE_H
#define ENGINE_GAME_PRIVATE_H

#include <minesweeper/game.h>

#include <limits.h>

/* One block with no pointers into itself, so that memcpy copies it. */
struct ms_game {
    ms_setup setup;
    ms_move last_move;
    int64_t started_ms; /* when the status left MS_READY */
    ms_status status;
    int version;
    int flags;
    int opened;
    int score;
    int hints_used;
    int useful_clicks;
    bool has_flagged;
    bool laid;
    char shown[]; /* a character a cell, followed by a bit a cell for the mines */
};

static inline int game_cells(const ms_game *game)
{
    return ms_size_cells(game->setup.size);
}

static inline int game_safe_cells(const ms_game *game)
{
    return game_cells(game) - game->setup.size.mines;
}

static inline bool game_has_ended(const ms_game *game)
{
    return game->status == MS_WON || game->status == MS_LOST;
}

static inline bool game_has_mine(const ms_game *game, int index)
{
    const unsigned char *bits = (const unsigned char *)game->shown + game_cells(game);

    return bits[(unsigned)index / CHAR_BIT] >> ((unsigned)index % CHAR_BIT) & 1;
}

static inline void game_put_mine(ms_game *game, int index, bool is_mine)
{
    unsigned char *bits = (unsigned char *)game->shown + game_cells(game);

    bits[(unsigned)index / CHAR_BIT] |= (unsigned)is_mine << ((unsigned)index % CHAR_BIT);
}

static inline int game_mines_around(const ms_game *game, int index)
{
    int neighbours[8];
    int count = ms_size_neighbours(game->setup.size, index, neighbours);
    int mines = 0;

    for (int i = 0; i < count; i++)
        mines += game_has_mine(game, neighbours[i]);
    return mines;
}

/* The game's clock never runs backwards. */
static inline int64_t game_time(const ms_game *game, int64_t now_ms)
{
    return game->version > 0 && now_ms < game->last_move.at_ms ? game->last_move.at_ms : now_ms;
}

#endif
