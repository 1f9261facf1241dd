#include "game/deal.h"

#include "game/mine_bits.h"
#include "game/verdict.h"

#include <minesweeper/solver.h>

enum {
    /* On a board with very few mines, nine first digs in ten win it. */
    MOST_TRIES = 200,
    /* Each of these has spent the solver's whole budget. */
    MOST_FAILED_SEARCHES = 3,
};

/* Makes the first dig, and says whether it leaves a board worth playing. */
static ms_error try_board(ms_game *game, ms_cell first, bool *is_fit)
{
    const ms_setup *setup = ms_game_setup(game);
    ms_stats stats;
    ms_error error = setup->no_guess ? ms_no_guess_lay(game, first) : MS_OK;

    if (!error)
        error = ms_game_dig(game, first, 0);
    if (error || ms_game_state(game, 0).status != MS_PLAYING ||
        ms_game_view(game).cells[ms_size_index(setup->size, first)] != '0')
        return error;

    error = ms_game_resign(game, 0);
    if (!error)
        error = ms_game_stats(game, &stats);
    *is_fit = !error && (!setup->difficulty || stats.bbbv >= verdict_least_bbbv(setup->difficulty));
    return error;
}

static ms_error keep_mines(const ms_game *game, dealt_board *dealt)
{
    ms_layout *layout;
    ms_error error = ms_game_layout(game, &layout);

    if (error)
        return error;
    mine_bits_pack(layout, dealt->mines);
    ms_layout_free(layout);
    return MS_OK;
}

ms_error deal_board(const ms_setup *setup, dealt_board *dealt)
{
    ms_setup each = *setup;
    ms_random random;
    int failed_searches = 0;

    ms_random_init(&random, &setup->key, 0);
    for (int tries = 0; tries < MOST_TRIES && failed_searches < MOST_FAILED_SEARCHES; tries++) {
        ms_game *game;
        bool is_fit = false;

        for (size_t i = 0; i < sizeof each.key.bytes; i++)
            each.key.bytes[i] = (uint8_t)ms_random_below(&random, UINT8_MAX + 1);
        *dealt = (dealt_board){
            .first_cell = (int)ms_random_below(&random, (uint32_t)ms_size_cells(setup->size))};

        ms_error error = ms_game_new(&each, &game);
        if (error)
            return error;
        error = try_board(game, ms_size_cell(setup->size, dealt->first_cell), &is_fit);
        if (is_fit)
            error = keep_mines(game, dealt);
        ms_game_free(game);
        if (error == MS_ERR_NO_GUESS_UNAVAILABLE)
            failed_searches++;
        else if (error || is_fit)
            return error;
    }
    return MS_ERR_NO_GUESS_UNAVAILABLE;
}
