/* A history's frame. The entries within it are each kind's own: see minesweeper.c and number.c. */
#include "game/history.h"

#include "game/kind.h"

enum {
    FORMAT_VERSION = 1
};

void history_add_start(buffer *out, const snapshot *game)
{
    entry_add_byte(out, FORMAT_VERSION);
    entry_add_byte(out, game_kinds[game->kind]->first_entry);
    entry_add_number(out, game->active_ms);
    game_kinds[game->kind]->add_setup(out, game);
}

static ms_error read_start(entry_reader *in, snapshot **game)
{
    if (entry_take_byte(in) != FORMAT_VERSION)
        return MS_ERR_INVALID;

    int entry = entry_take_byte(in);
    for (int kind = 0; kind < GAME_KINDS; kind++) {
        if (game_kinds[kind]->first_entry == entry) {
            *game = snapshot_new(kind, entry_take_time(in, 0));
            return *game ? game_kinds[kind]->read_setup(in, *game) : MS_ERR_MEMORY;
        }
    }
    return MS_ERR_INVALID;
}

ms_error history_read(const void *bytes, size_t size, snapshot **game, buffer *moves)
{
    if (size == 0)
        return MS_ERR_INVALID;

    entry_reader in = {.at = bytes, .end = (const uint8_t *)bytes + size};
    snapshot *read = NULL;
    ms_error error = read_start(&in, &read);

    while (!error && !in.damaged && in.at < in.end)
        error = game_kinds[read->kind]->read_entry(&in, read, moves);
    if (!error)
        error = in.damaged ? MS_ERR_INVALID : snapshot_settle(read);
    if (!error && moves && moves->failed)
        error = MS_ERR_MEMORY;
    if (error) {
        snapshot_release(read);
        return error == MS_ERR_MEMORY ? error : MS_ERR_INVALID;
    }
    *game = read;
    return MS_OK;
}
