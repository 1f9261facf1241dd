#include <minesweeper/number.h>

#include <minesweeper/game.h>

ms_number ms_number_start(const ms_key *key)
{
    ms_random random;

    ms_random_init(&random, key, 0);
    int offset = (int)ms_random_below(&random, MS_NUMBER_MAX - MS_NUMBER_MIN + 1);
    return (ms_number){.secret = MS_NUMBER_MIN + offset};
}

ms_error ms_number_guess(ms_number *game, int guess)
{
    if (guess < MS_NUMBER_MIN || guess > MS_NUMBER_MAX)
        return MS_ERR_INVALID;
    if (game->hint == MS_NUMBER_CORRECT)
        return MS_ERR_GAME_OVER;
    if (game->attempts >= MS_MOVE_LIMIT)
        return MS_ERR_MOVE_LIMIT;

    game->attempts++;
    if (guess == game->secret)
        game->hint = MS_NUMBER_CORRECT;
    else
        game->hint = guess < game->secret ? MS_NUMBER_UP : MS_NUMBER_DOWN;
    return MS_OK;
}
