/* Minesweeper as a kind of game: how it stands, and the entries of its history. */
#include "base/container.h"
#include "game/history.h"
#include "game/kind.h"
#include "game/mine_bits.h"

#include <limits.h>

/* These are in users' databases, as is the order of move_entries. */
enum {
    SETUP_SAFE_FIRST_DIG = 1,
    SETUP_NO_GUESS = 2,
    SETUP_UNRANKED = 4,

    ATTEMPT_SHARES_BOARD = 1,
    ATTEMPT_IS_RACE = 2,
};

enum {
    DIFFICULTY_SIZE = 32
};

static const ms_move move_entries[] = {
    {.action = MS_DIG},
    {.action = MS_FLAG, .mark = MS_MARK_FLAG},
    {.action = MS_FLAG, .mark = MS_MARK_QUESTION},
    {.action = MS_FLAG, .mark = MS_MARK_NONE},
    {.action = MS_CHORD},
    {.action = MS_HINT},
    {.action = MS_RESIGN},
};

static ms_status status(const snapshot *game)
{
    return ms_game_state(game->minesweeper, game->active_ms).status;
}

static int version(const snapshot *game)
{
    return ms_game_state(game->minesweeper, game->active_ms).version;
}

/* ---- Writing ---- */

static void add_setup(buffer *out, const snapshot *game)
{
    const ms_setup *setup = ms_game_setup(game->minesweeper);

    entry_add_text(out, setup->difficulty ? setup->difficulty->name : "");
    entry_add_byte(out, setup->size.rows);
    entry_add_byte(out, setup->size.cols);
    entry_add_number(out, setup->size.mines);
    entry_add_byte(out, (setup->first_dig == MS_FIRST_DIG_SAFE ? SETUP_SAFE_FIRST_DIG : 0) |
                            (setup->no_guess ? SETUP_NO_GUESS : 0) |
                            (setup->unranked ? SETUP_UNRANKED : 0));
    buffer_add(out, setup->key.bytes, sizeof setup->key.bytes);
}

void history_add_layout(buffer *out, const ms_layout *layout)
{
    size_t size = mine_bits_size(layout->size);

    entry_add_byte(out, ENTRY_LAYOUT);
    if (buffer_reserve(out, size)) {
        mine_bits_pack(layout, (uint8_t *)out->data + out->size);
        out->size += size;
    }
}

void history_add_player(buffer *out, const char *player)
{
    entry_add_byte(out, ENTRY_PLAYER);
    entry_add_text(out, player);
}

void history_add_owner(buffer *out, const game_owner *owner)
{
    entry_add_byte(out, ENTRY_OWNER);
    buffer_add(out, owner->account.bytes, sizeof owner->account.bytes);
    entry_add_byte(out, owner->is_bot);
}

void history_add_attempt(buffer *out, const game_attempt *attempt)
{
    entry_add_byte(out, ENTRY_ATTEMPT);
    buffer_add(out, attempt->challenge.bytes, sizeof attempt->challenge.bytes);
    entry_add_number(out, attempt->board);
    entry_add_number(out, attempt->closes_ms);
    entry_add_byte(out, (attempt->shares_board ? ATTEMPT_SHARES_BOARD : 0) |
                            (attempt->is_race ? ATTEMPT_IS_RACE : 0));
}

void history_add_too_fast(buffer *out, int lists)
{
    entry_add_byte(out, ENTRY_TOO_FAST);
    entry_add_byte(out, lists);
}

void history_add_unranking(buffer *out)
{
    entry_add_byte(out, ENTRY_UNRANKING);
}

void history_add_move(buffer *out, const ms_move *move, int64_t wait_ms)
{
    int entry = 0;

    while (move_entries[entry].action != move->action ||
           (move->action == MS_FLAG && move_entries[entry].mark != move->mark))
        entry++;
    entry_add_byte(out, ENTRY_FIRST_MOVE + entry);
    entry_add_number(out, wait_ms);
    if (move->action != MS_RESIGN) {
        entry_add_byte(out, move->cell.row);
        entry_add_byte(out, move->cell.col);
    }
}

void history_add_pause(buffer *out, int64_t wait_ms)
{
    entry_add_byte(out, ENTRY_PAUSE);
    entry_add_number(out, wait_ms);
}

/* ---- Reading ---- */

static ms_setup read_board(entry_reader *in)
{
    char difficulty[DIFFICULTY_SIZE];
    ms_setup setup = {0};

    entry_take_text(in, difficulty, sizeof difficulty);
    setup.difficulty = ms_difficulty_find(difficulty);
    setup.size.rows = entry_take_byte(in);
    setup.size.cols = entry_take_byte(in);
    setup.size.mines = (int)entry_take_number(in, INT_MAX);
    return setup;
}

int minesweeper_read_cells(entry_reader *in)
{
    return ms_size_cells(read_board(in).size);
}

static ms_error read_setup(entry_reader *in, snapshot *game)
{
    ms_setup setup = read_board(in);
    int flags = entry_take_byte(in);
    setup.first_dig = flags & SETUP_SAFE_FIRST_DIG ? MS_FIRST_DIG_SAFE : MS_FIRST_DIG_OPENING;
    setup.no_guess = flags & SETUP_NO_GUESS;
    setup.unranked = flags & SETUP_UNRANKED;
    entry_take_bytes(in, setup.key.bytes, sizeof setup.key.bytes);
    return ms_game_new(&setup, &game->minesweeper);
}

static ms_error read_layout(entry_reader *in, ms_game *game)
{
    ms_size size = ms_game_setup(game)->size;
    const uint8_t *bits = entry_skip(in, mine_bits_size(size));
    ms_layout *layout;
    ms_error error = bits ? mine_bits_unpack(bits, size, &layout) : MS_ERR_INVALID;

    if (error)
        return error;
    error = ms_game_lay(game, layout);
    ms_layout_free(layout);
    return error;
}

static ms_error read_move(entry_reader *in, int entry, snapshot *game, buffer *moves)
{
    if (entry < ENTRY_FIRST_MOVE || entry >= ENTRY_FIRST_MOVE + (int)COUNT_OF(move_entries))
        return MS_ERR_INVALID;

    ms_move move = move_entries[entry - ENTRY_FIRST_MOVE];
    snapshot_wake(game, entry_take_time(in, game->active_ms));
    move.at_ms = snapshot_clock_ms(game, game->active_ms);
    if (move.action != MS_RESIGN) {
        move.cell.row = entry_take_byte(in);
        move.cell.col = entry_take_byte(in);
    }
    if (moves)
        buffer_add(moves, &move, sizeof move);
    return snapshot_play(game, &move);
}

static void read_owner(entry_reader *in, game_owner *owner)
{
    owner->exists = true;
    entry_take_bytes(in, owner->account.bytes, sizeof owner->account.bytes);
    owner->is_bot = entry_take_byte(in);
}

static ms_error read_attempt(entry_reader *in, snapshot *game)
{
    game_attempt *attempt = &game->attempt;

    if (version(game) > 0 || snapshot_cells(game) > ATTEMPT_MOST_CELLS)
        return MS_ERR_INVALID;
    attempt->exists = true;
    entry_take_bytes(in, attempt->challenge.bytes, sizeof attempt->challenge.bytes);
    attempt->board = (int)entry_take_number(in, INT_MAX);
    attempt->closes_ms = entry_take_time(in, 0);

    int flags = entry_take_byte(in);
    attempt->shares_board = flags & ATTEMPT_SHARES_BOARD;
    attempt->is_race = flags & ATTEMPT_IS_RACE;
    return MS_OK;
}

static ms_error read_entry(entry_reader *in, snapshot *game, buffer *moves)
{
    int entry = entry_take_byte(in);

    switch (entry) {
    case ENTRY_LAYOUT:
        return read_layout(in, game->minesweeper);
    case ENTRY_PLAYER:
        entry_take_text(in, game->player, sizeof game->player);
        game->namings++;
        return MS_OK;
    case ENTRY_OWNER:
        read_owner(in, &game->owner);
        return MS_OK;
    case ENTRY_ATTEMPT:
        return read_attempt(in, game);
    case ENTRY_TOO_FAST:
        game->too_fast = (uint8_t)entry_take_byte(in);
        return MS_OK;
    case ENTRY_UNRANKING:
        ms_game_unrank(game->minesweeper);
        return MS_OK;
    case ENTRY_PAUSE:
        snapshot_wake(game, entry_take_time(in, game->active_ms));
        game->is_paused = true;
        return status(game) == MS_PLAYING ? MS_OK : MS_ERR_INVALID;
    default:
        return read_move(in, entry, game, moves);
    }
}

const game_rules minesweeper_rules = {
    .status = status,
    .version = version,
    .first_entry = ENTRY_MINESWEEPER,
    .add_setup = add_setup,
    .read_setup = read_setup,
    .read_entry = read_entry,
};
