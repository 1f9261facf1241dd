/* The number game as a kind of game: how it stands, and the entries of its history. */
#include "game/history.h"
#include "game/kind.h"

static ms_status status(const snapshot *game)
{
    return game->number.hint == MS_NUMBER_CORRECT ? MS_WON : MS_PLAYING;
}

static int version(const snapshot *game)
{
    return game->number.attempts;
}

static void add_setup(buffer *out, const snapshot *game)
{
    entry_add_byte(out, game->number.secret);
}

void history_add_guess(buffer *out, int guess, int64_t wait_ms)
{
    entry_add_byte(out, ENTRY_GUESS);
    entry_add_number(out, wait_ms);
    entry_add_byte(out, guess);
}

static ms_error read_setup(entry_reader *in, snapshot *game)
{
    int secret = game->number.secret = entry_take_byte(in);

    return secret >= MS_NUMBER_MIN && secret <= MS_NUMBER_MAX ? MS_OK : MS_ERR_INVALID;
}

static ms_error read_entry(entry_reader *in, snapshot *game, buffer *moves)
{
    (void)moves;
    if (entry_take_byte(in) != ENTRY_GUESS)
        return MS_ERR_INVALID;
    game->active_ms = entry_take_time(in, game->active_ms);
    return ms_number_guess(&game->number, entry_take_byte(in));
}

const game_rules number_rules = {
    .status = status,
    .version = version,
    .first_entry = ENTRY_NUMBER,
    .add_setup = add_setup,
    .read_setup = read_setup,
    .read_entry = read_entry,
};
