/* Built against the installed library. Succeeds if the solver wins a no-guess game. */
#include <minesweeper/minesweeper.h>

#include <stdlib.h>

static bool dig_best(ms_game *game)
{
    ms_view view = ms_game_view(game);
    ms_analysis *analysis;

    if (ms_view_analyze(&view, &analysis) != MS_OK)
        return false;
    bool has_dug = analysis->has_best && ms_game_dig(game, analysis->best, 0) == MS_OK;

    ms_analysis_free(analysis);
    return has_dug;
}

int main(void)
{
    const ms_setup setup = {.size = {.rows = 9, .cols = 9, .mines = 10}, .no_guess = true};
    const ms_cell centre = {4, 4};
    ms_game *game;

    if (ms_game_new(&setup, &game) != MS_OK)
        return EXIT_FAILURE;
    bool goes_on = ms_no_guess_lay(game, centre) == MS_OK && ms_game_dig(game, centre, 0) == MS_OK;

    while (goes_on && ms_game_state(game, 0).status == MS_PLAYING)
        goes_on = dig_best(game);
    bool has_won = ms_game_state(game, 0).status == MS_WON;

    ms_game_free(game);
    return has_won ? EXIT_SUCCESS : EXIT_FAILURE;
}
