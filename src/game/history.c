#include "game/history.h"

#include "base/container.h"
#include "base/utf8.h"

#include <limits.h>

/* Every number here is in users' databases. Add new ones; change none. */
enum {
    FORMAT_VERSION = 1,

    ENTRY_MINESWEEPER = 1,
    ENTRY_NUMBER = 2,
    ENTRY_LAYOUT = 3,
    ENTRY_PLAYER = 4,
    ENTRY_UNRANKING = 5,
    ENTRY_GUESS = 6,
    ENTRY_FIRST_MOVE = 16, /* plus the index into move_entries */

    SETUP_SAFE_FIRST_DIG = 1,
    SETUP_NO_GUESS = 2,
    SETUP_UNRANKED = 4,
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

/* The year 9999. Bounding each time keeps their sums from overflowing. */
static const int64_t latest_ms = 253402300799999;

/* ---- Writing ---- */

static void add_byte(buffer *out, int value)
{
    buffer_add_char(out, (char)value);
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static void add_varint(buffer *out, int64_t value)
{
    for (; value >= 0x80; value >>= 7)
        add_byte(out, (int)(value & 0x7f) | 0x80);
    add_byte(out, (int)value);
}

static void add_text(buffer *out, const char *text)
{
    add_varint(out, (int64_t)strlen(text));
    buffer_add_text(out, text);
}

static void add_setup(buffer *out, const ms_setup *setup)
{
    add_text(out, setup->difficulty ? setup->difficulty->name : "");
    add_byte(out, setup->size.rows);
    add_byte(out, setup->size.cols);
    add_varint(out, setup->size.mines);
    add_byte(out, (setup->first_dig == MS_FIRST_DIG_SAFE ? SETUP_SAFE_FIRST_DIG : 0) |
                      (setup->no_guess ? SETUP_NO_GUESS : 0) |
                      (setup->unranked ? SETUP_UNRANKED : 0));
    buffer_add(out, setup->key.bytes, sizeof setup->key.bytes);
}

void history_add_start(buffer *out, const snapshot *game)
{
    add_byte(out, FORMAT_VERSION);
    add_byte(out, game->kind == GAME_NUMBER ? ENTRY_NUMBER : ENTRY_MINESWEEPER);
    add_varint(out, game->active_ms);
    if (game->kind == GAME_NUMBER)
        add_byte(out, game->number.secret);
    else
        add_setup(out, ms_game_setup(game->minesweeper));
}

void history_add_layout(buffer *out, const ms_layout *layout)
{
    int cells = ms_size_cells(layout->size);

    add_byte(out, ENTRY_LAYOUT);
    for (int first = 0; first < cells; first += CHAR_BIT) {
        int bits = 0;

        for (int bit = 0; bit < CHAR_BIT && first + bit < cells; bit++)
            bits |= layout->is_mine[first + bit] << bit;
        add_byte(out, bits);
    }
}

void history_add_player(buffer *out, const char *player)
{
    add_byte(out, ENTRY_PLAYER);
    add_text(out, player);
}

void history_add_unranking(buffer *out)
{
    add_byte(out, ENTRY_UNRANKING);
}

void history_add_move(buffer *out, const ms_move *move, int64_t pause_ms)
{
    int entry = 0;

    while (move_entries[entry].action != move->action ||
           (move->action == MS_FLAG && move_entries[entry].mark != move->mark))
        entry++;
    add_byte(out, ENTRY_FIRST_MOVE + entry);
    add_varint(out, pause_ms);
    if (move->action != MS_RESIGN) {
        add_byte(out, move->cell.row);
        add_byte(out, move->cell.col);
    }
}

void history_add_guess(buffer *out, int guess, int64_t pause_ms)
{
    add_byte(out, ENTRY_GUESS);
    add_varint(out, pause_ms);
    add_byte(out, guess);
}

/* ---- Reading ---- */

/* Past the end, or after a bad value, it yields zeros and sets `damaged`. */
typedef struct reader {
    const uint8_t *at, *end;
    bool damaged;
} reader;

static int take_byte(reader *in)
{
    if (in->at < in->end)
        return *in->at++;
    in->damaged = true;
    return 0;
}

static int64_t take_varint(reader *in, int64_t most)
{
    int64_t value = 0;

    for (int shift = 0; shift < 56; shift += 7) {
        int byte = take_byte(in);

        value |= (int64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && value <= most)
            return value;
        if (byte < 0x80)
            break;
    }
    in->damaged = true;
    return 0;
}

static void take_text(reader *in, char *text, size_t capacity)
{
    size_t length = (size_t)take_varint(in, (int64_t)capacity - 1);

    for (size_t i = 0; i < length; i++)
        text[i] = (char)take_byte(in);
    text[length] = '\0';
    if (!utf8_is_valid(text, length))
        in->damaged = true;
}

static void take_pause(reader *in, snapshot *game)
{
    game->active_ms += take_varint(in, latest_ms - game->active_ms);
}

static ms_error read_setup(reader *in, snapshot *game)
{
    char difficulty[STORE_DIFFICULTY_SIZE];
    ms_setup setup = {0};

    take_text(in, difficulty, sizeof difficulty);
    setup.difficulty = ms_difficulty_find(difficulty);
    setup.size.rows = take_byte(in);
    setup.size.cols = take_byte(in);
    setup.size.mines = (int)take_varint(in, INT_MAX);

    int flags = take_byte(in);
    setup.first_dig = flags & SETUP_SAFE_FIRST_DIG ? MS_FIRST_DIG_SAFE : MS_FIRST_DIG_OPENING;
    setup.no_guess = flags & SETUP_NO_GUESS;
    setup.unranked = flags & SETUP_UNRANKED;
    for (size_t i = 0; i < sizeof setup.key.bytes; i++)
        setup.key.bytes[i] = (uint8_t)take_byte(in);
    return ms_game_new(&setup, &game->minesweeper);
}

static ms_error read_start(reader *in, snapshot **game)
{
    if (take_byte(in) != FORMAT_VERSION)
        return MS_ERR_INVALID;

    int entry = take_byte(in);
    if (entry != ENTRY_MINESWEEPER && entry != ENTRY_NUMBER)
        return MS_ERR_INVALID;

    *game = snapshot_new(entry == ENTRY_NUMBER ? GAME_NUMBER : GAME_MINESWEEPER,
                         take_varint(in, latest_ms));
    if (!*game)
        return MS_ERR_MEMORY;
    if (entry == ENTRY_MINESWEEPER)
        return read_setup(in, *game);

    int secret = (*game)->number.secret = take_byte(in);
    return secret >= MS_NUMBER_MIN && secret <= MS_NUMBER_MAX ? MS_OK : MS_ERR_INVALID;
}

static ms_error read_layout(reader *in, ms_game *game)
{
    ms_size size = ms_game_setup(game)->size;
    ms_layout *layout;
    ms_error error = ms_layout_new(size.rows, size.cols, &layout);

    if (error)
        return error;
    for (int index = 0, bits = 0; index < ms_size_cells(size); index++, bits >>= 1) {
        if (index % CHAR_BIT == 0)
            bits = take_byte(in);
        layout->is_mine[index] = bits & 1;
        layout->size.mines += bits & 1;
    }
    error = ms_game_lay(game, layout);
    ms_layout_free(layout);
    return error;
}

static ms_error read_move(reader *in, int entry, snapshot *game, buffer *moves)
{
    if (entry < ENTRY_FIRST_MOVE || entry >= ENTRY_FIRST_MOVE + (int)COUNT_OF(move_entries))
        return MS_ERR_INVALID;

    ms_move move = move_entries[entry - ENTRY_FIRST_MOVE];
    take_pause(in, game);
    move.at_ms = game->active_ms;
    if (move.action != MS_RESIGN) {
        move.cell.row = take_byte(in);
        move.cell.col = take_byte(in);
    }
    if (moves)
        buffer_add(moves, &move, sizeof move);
    return ms_game_play(game->minesweeper, &move, NULL);
}

static ms_error read_minesweeper_entry(reader *in, snapshot *game, buffer *moves)
{
    int entry = take_byte(in);

    switch (entry) {
    case ENTRY_LAYOUT:
        return read_layout(in, game->minesweeper);
    case ENTRY_PLAYER:
        take_text(in, game->player, sizeof game->player);
        game->namings++;
        return MS_OK;
    case ENTRY_UNRANKING:
        ms_game_unrank(game->minesweeper);
        return MS_OK;
    default:
        return read_move(in, entry, game, moves);
    }
}

static ms_error read_number_entry(reader *in, snapshot *game)
{
    if (take_byte(in) != ENTRY_GUESS)
        return MS_ERR_INVALID;
    take_pause(in, game);
    return ms_number_guess(&game->number, take_byte(in));
}

ms_error history_read(const void *bytes, size_t size, snapshot **game, buffer *moves)
{
    if (size == 0)
        return MS_ERR_INVALID;

    reader in = {.at = bytes, .end = (const uint8_t *)bytes + size};
    snapshot *read = NULL;
    ms_error error = read_start(&in, &read);

    while (!error && !in.damaged && in.at < in.end) {
        error = read->kind == GAME_NUMBER ? read_number_entry(&in, read)
                                          : read_minesweeper_entry(&in, read, moves);
    }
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
