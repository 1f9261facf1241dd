/* A history's frame. The entries within it are each kind's own: see minesweeper.c and number.c. */
#include "game/history.h"

#include "game/kind.h"

enum {
    FORMAT_VERSION = 1,
    LIGHT_HISTORY_BYTES = 4096,
};

void history_add_start(buffer *out, const snapshot *game)
{
    entry_add_byte(out, FORMAT_VERSION);
    entry_add_byte(out, game_kinds[game->kind]->first_entry);
    entry_add_number(out, game->active_ms);
    game_kinds[game->kind]->add_setup(out, game);
}

/* Reads as far as the setup, and returns the kind of game; GAME_KINDS if it is none. */
static int read_kind(entry_reader *in, int64_t *started_ms)
{
    bool is_ours = entry_take_byte(in) == FORMAT_VERSION;
    int entry = entry_take_byte(in);
    int kind = 0;

    *started_ms = entry_take_time(in, 0);
    while (kind < GAME_KINDS && game_kinds[kind]->first_entry != entry)
        kind++;
    return is_ours ? kind : GAME_KINDS;
}

static ms_error read_start(entry_reader *in, snapshot **game)
{
    int64_t started_ms;
    int kind = read_kind(in, &started_ms);

    if (kind == GAME_KINDS)
        return MS_ERR_INVALID;
    *game = snapshot_new(kind, started_ms);
    return *game ? game_kinds[kind]->read_setup(in, *game) : MS_ERR_MEMORY;
}

bool history_is_heavy(const void *bytes, size_t size)
{
    if (size == 0 || size > LIGHT_HISTORY_BYTES)
        return size > 0;

    entry_reader in = {.at = bytes, .end = (const uint8_t *)bytes + size};
    int64_t started_ms;
    return read_kind(&in, &started_ms) == GAME_MINESWEEPER &&
           minesweeper_read_cells(&in) > LIGHT_BOARD_CELLS;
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
