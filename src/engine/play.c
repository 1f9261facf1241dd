/* The rules. A move is checked and prepared first, so that applying it cannot fail. */
#include "engine/game_private.h"

#include <stdlib.h>

enum {
    HINT_COST = 20,
    SMALL_BOARD_CELLS = 1024, /* its list of changes fits on the stack */
};

/* No move changes a cell twice, so the list of changes never outgrows the board. */
static void show(ms_game *game, int index, char shown, ms_changes *changes)
{
    char before = game->shown[index];

    if (shown == before)
        return;
    game->flags += (shown == MS_SHOW_FLAG || shown == MS_SHOW_WRONG_FLAG);
    game->flags -= (before == MS_SHOW_FLAG);
    game->shown[index] = shown;
    changes->indexes[changes->count++] = (uint16_t)index;
}

static bool can_dig(const ms_game *game, int index)
{
    return game->shown[index] == MS_SHOW_HIDDEN || game->shown[index] == MS_SHOW_QUESTION;
}

static bool is_safe_and_unopened(const ms_game *game, int index)
{
    return !game_has_mine(game, index) && !ms_shows_number(game->shown[index]);
}

static void open_cell(ms_game *game, int index, ms_changes *changes)
{
    if (game_has_mine(game, index)) {
        show(game, index, MS_SHOW_HIT_MINE, changes);
        game->status = MS_LOST;
        return;
    }

    int number = game_mines_around(game, index);
    show(game, index, (char)('0' + number), changes);
    game->opened++;
    game->score += number == 0 ? 1 : 2 * number;
}

static void open_neighbours(ms_game *game, int index, ms_changes *changes)
{
    int neighbours[8];
    int count = ms_size_neighbours(game->setup.size, index, neighbours);

    for (int i = 0; i < count; i++) {
        if (can_dig(game, neighbours[i]))
            open_cell(game, neighbours[i], changes);
    }
}

/* Spreads from the zeros just opened. The growing list of changes is the breadth-first queue. */
static void flood(ms_game *game, ms_changes *changes)
{
    for (int next = 0; next < changes->count; next++) {
        if (game->shown[changes->indexes[next]] == '0')
            open_neighbours(game, changes->indexes[next], changes);
    }
}

static void dig(ms_game *game, int index, int64_t at_ms, ms_changes *changes)
{
    if (!can_dig(game, index))
        return;
    if (game->status == MS_READY) {
        game->status = MS_PLAYING;
        game->started_ms = at_ms;
    }
    open_cell(game, index, changes);
}

static void chord(ms_game *game, int index, ms_changes *changes)
{
    int neighbours[8];
    int count = ms_size_neighbours(game->setup.size, index, neighbours);
    int flags = 0;

    for (int i = 0; i < count; i++)
        flags += game->shown[neighbours[i]] == MS_SHOW_FLAG;
    if (game->shown[index] == '0' + flags)
        open_neighbours(game, index, changes);
}

static void hint(ms_game *game, int index, ms_changes *changes)
{
    game->hints_used++;
    game->score = game->score > HINT_COST ? game->score - HINT_COST : 0;
    open_cell(game, index, changes);
}

static ms_mark next_in_cycle(char shown)
{
    if (shown == MS_SHOW_HIDDEN)
        return MS_MARK_FLAG;
    return shown == MS_SHOW_FLAG ? MS_MARK_QUESTION : MS_MARK_NONE;
}

/* Returns the mark that was asked for or cycled to. */
static ms_mark flag(ms_game *game, int index, ms_mark mark, ms_changes *changes)
{
    static const char shown_for[] = {
        [MS_MARK_FLAG] = MS_SHOW_FLAG,
        [MS_MARK_QUESTION] = MS_SHOW_QUESTION,
        [MS_MARK_NONE] = MS_SHOW_HIDDEN,
    };

    if (mark == MS_MARK_CYCLE)
        mark = next_in_cycle(game->shown[index]);
    if (!ms_shows_number(game->shown[index]))
        show(game, index, shown_for[mark], changes);
    return mark;
}

static void reveal_mines(ms_game *game, ms_changes *changes)
{
    int cells = game_cells(game);

    for (int i = 0; i < cells; i++) {
        if (!game_has_mine(game, i)) {
            if (game->shown[i] == MS_SHOW_FLAG)
                show(game, i, MS_SHOW_WRONG_FLAG, changes);
        } else if (can_dig(game, i)) {
            show(game, i, game->status == MS_WON ? MS_SHOW_FLAG : MS_SHOW_MINE, changes);
        }
    }
}

static void apply(ms_game *game, const ms_move *move, ms_changes *changes)
{
    ms_move played = {.action = move->action, .at_ms = game_time(game, move->at_ms)};

    if (move->action != MS_RESIGN)
        played.cell = move->cell;
    int index = ms_size_index(game->setup.size, played.cell);

    changes->count = 0;
    switch (move->action) {
    case MS_DIG:
        dig(game, index, played.at_ms, changes);
        break;
    case MS_FLAG:
        played.mark = flag(game, index, move->mark, changes);
        break;
    case MS_CHORD:
        chord(game, index, changes);
        break;
    case MS_HINT:
        hint(game, index, changes);
        break;
    case MS_RESIGN:
        game->status = MS_LOST;
        break;
    }
    flood(game, changes);
    if (changes->count > 0) {
        game->useful_clicks++;
        game->has_flagged |= played.mark == MS_MARK_FLAG;
    }

    if (game->opened == game_safe_cells(game))
        game->status = MS_WON;
    if (game_has_ended(game))
        reveal_mines(game, changes);
    game->last_move = played;
    game->version++;
}

ms_error ms_game_check_cell(const ms_game *game, ms_cell cell)
{
    if (cell.row < 0 || cell.row >= game->setup.size.rows)
        return MS_ERR_ROW;
    if (cell.col < 0 || cell.col >= game->setup.size.cols)
        return MS_ERR_COL;
    return MS_OK;
}

ms_error ms_game_check_action(const ms_game *game, ms_action action)
{
    if ((unsigned)action > MS_RESIGN)
        return MS_ERR_INVALID;
    if (game_has_ended(game))
        return MS_ERR_GAME_OVER;
    if (game->status == MS_READY && (action == MS_HINT || action == MS_RESIGN))
        return MS_ERR_NOT_STARTED;
    if (action == MS_HINT && game->hints_used == MS_HINTS_PER_GAME)
        return MS_ERR_NO_HINTS;
    if (action != MS_RESIGN && game->version >= MS_MOVE_LIMIT &&
        game->version >= MS_MOVES_PER_CELL * game_cells(game))
        return MS_ERR_MOVE_LIMIT;
    return MS_OK;
}

static ms_error check_move(const ms_game *game, const ms_move *move)
{
    ms_error error = move->action == MS_RESIGN ? MS_OK : ms_game_check_cell(game, move->cell);

    if (!error)
        error = ms_game_check_action(game, move->action);
    if (error)
        return error;
    if (move->action == MS_FLAG && (unsigned)move->mark > MS_MARK_NONE)
        return MS_ERR_INVALID;
    if (move->action == MS_HINT &&
        !is_safe_and_unopened(game, ms_size_index(game->setup.size, move->cell)))
        return MS_ERR_INVALID;
    return MS_OK;
}

static bool needs_mines(const ms_game *game, const ms_move *move)
{
    return !game->laid && move->action == MS_DIG &&
           can_dig(game, ms_size_index(game->setup.size, move->cell));
}

static ms_error scatter_mines(ms_game *game, ms_cell first)
{
    const ms_setup *setup = &game->setup;
    ms_layout *layout = NULL;
    ms_random random;

    if (setup->no_guess)
        return MS_ERR_NEEDS_LAYOUT;

    ms_game_random(game, &random);
    ms_error error = ms_layout_new(setup->size.rows, setup->size.cols, &layout);
    if (!error)
        error = ms_layout_scatter(layout, setup->size.mines, first, setup->first_dig, &random);
    if (!error)
        error = ms_game_lay(game, layout);
    ms_layout_free(layout);
    return error;
}

ms_error ms_game_play(ms_game *game, const ms_move *move, ms_changes *changes)
{
    uint16_t small_list[SMALL_BOARD_CELLS];
    uint16_t *large_list = NULL;
    ms_error error = check_move(game, move);

    if (error)
        return error;
    if (!changes && game_cells(game) > SMALL_BOARD_CELLS) {
        large_list = malloc((size_t)game_cells(game) * sizeof *large_list);
        if (!large_list)
            return MS_ERR_MEMORY;
    }

    ms_changes scratch = {.indexes = large_list ? large_list : small_list};

    if (needs_mines(game, move))
        error = scatter_mines(game, move->cell);
    if (!error)
        apply(game, move, changes ? changes : &scratch);
    free(large_list);
    return error;
}

ms_error ms_game_dig(ms_game *game, ms_cell cell, int64_t now_ms)
{
    return ms_game_play(game, &(ms_move){.action = MS_DIG, .cell = cell, .at_ms = now_ms}, NULL);
}

ms_error ms_game_flag(ms_game *game, ms_cell cell, ms_mark mark, int64_t now_ms)
{
    ms_move move = {.action = MS_FLAG, .cell = cell, .mark = mark, .at_ms = now_ms};

    return ms_game_play(game, &move, NULL);
}

ms_error ms_game_chord(ms_game *game, ms_cell cell, int64_t now_ms)
{
    return ms_game_play(game, &(ms_move){.action = MS_CHORD, .cell = cell, .at_ms = now_ms}, NULL);
}

ms_error ms_game_resign(ms_game *game, int64_t now_ms)
{
    return ms_game_play(game, &(ms_move){.action = MS_RESIGN, .at_ms = now_ms}, NULL);
}

static bool is_hint_candidate(const ms_game *game, int index, bool flagged)
{
    return is_safe_and_unopened(game, index) && (game->shown[index] == MS_SHOW_FLAG) == flagged;
}

ms_error ms_game_pick_hint(const ms_game *game, ms_cell *cell)
{
    ms_error error = ms_game_check_action(game, MS_HINT);
    if (error)
        return error;

    int unflagged = 0;
    for (int i = 0; i < game_cells(game); i++)
        unflagged += is_hint_candidate(game, i, false);
    bool flagged = unflagged == 0;
    int candidates = flagged ? game_safe_cells(game) - game->opened : unflagged;

    ms_random random;
    ms_game_random(game, &random);
    uint32_t skip = ms_random_below(&random, (uint32_t)candidates);
    int index = 0;
    while (!is_hint_candidate(game, index, flagged) || skip-- > 0)
        index++;
    *cell = ms_size_cell(game->setup.size, index);
    return MS_OK;
}
