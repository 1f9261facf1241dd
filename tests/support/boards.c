#include "support/boards.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static char rows_text[MS_MAX_SIDE * (MS_MAX_SIDE + 1)];

ms_layout *board_layout(const char *rows)
{
    size_t cols = strcspn(rows, " ");
    ms_layout *layout = NULL;

    assert_ok(ms_layout_new((int)((strlen(rows) + 1) / (cols + 1)), (int)cols, &layout));
    for (int i = 0; i < ms_size_cells(layout->size); i++) {
        layout->is_mine[i] = rows[i + i / cols] == '*';
        layout->size.mines += layout->is_mine[i];
    }
    return layout;
}

ms_game *board_start(ms_setup setup)
{
    ms_game *game = NULL;

    assert_ok(ms_game_new(&setup, &game));
    return game;
}

/* Frees the layout. */
static ms_game *start_on(ms_layout *layout, ms_key key)
{
    ms_game *game = board_start((ms_setup){.size = layout->size, .key = key});

    assert_ok(ms_game_lay(game, layout));
    ms_layout_free(layout);
    return game;
}

ms_game *board_game(const char *rows)
{
    return start_on(board_layout(rows), board_key(0));
}

static int below(ms_random *random, int bound)
{
    return (int)ms_random_below(random, (uint32_t)bound);
}

ms_game *board_random_game(ms_random *random)
{
    int rows = 1 + below(random, 12);
    int cols = 2 + below(random, 11);
    int most_mines = below(random, 4) == 0 ? rows * cols - 1 : 1 + rows * cols / 6;
    int mines = 1 + below(random, most_mines);
    ms_layout *layout = NULL;

    assert_ok(ms_layout_new(rows, cols, &layout));
    ms_cell spared = ms_size_cell(layout->size, below(random, rows * cols));
    assert_ok(ms_layout_scatter(layout, mines, spared, MS_FIRST_DIG_SAFE, random));
    return start_on(layout, board_key(below(random, 1000)));
}

static void put_cell(ms_size size, int index, char character)
{
    char *place = &rows_text[index + index / size.cols];

    place[0] = character;
    place[1] = index == ms_size_cells(size) - 1 ? '\0' : ' ';
}

const char *board_shown(const ms_game *game)
{
    ms_view view = ms_game_view(game);

    for (int i = 0; i < ms_size_cells(view.size); i++)
        put_cell(view.size, i, view.cells[i]);
    return rows_text;
}

const char *board_mines(const ms_layout *layout)
{
    for (int i = 0; i < ms_size_cells(layout->size); i++)
        put_cell(layout->size, i, layout->is_mine[i] ? '*' : '.');
    return rows_text;
}

bool board_collect(void *out, const void *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return true;
}

ms_key board_key(int seed)
{
    char digits[16];

    return ms_key_from_seed(digits, (size_t)snprintf(digits, sizeof digits, "%d", seed));
}

ms_random board_generator(int seed)
{
    ms_key key = board_key(seed);
    ms_random random;

    ms_random_init(&random, &key, 0);
    return random;
}

static bool hides_mine(const ms_game *game, ms_cell cell)
{
    ms_layout *layout = NULL;

    if (ms_game_layout(game, &layout) != MS_OK)
        ck_abort_msg("the game is not laid");
    bool is_mine = layout->is_mine[ms_size_index(layout->size, cell)];
    ms_layout_free(layout);
    return is_mine;
}

ms_move board_random_move(const ms_game *game, ms_random *random)
{
    ms_size size = ms_game_setup(game)->size;
    ms_move move = {.cell = ms_size_cell(size, below(random, ms_size_cells(size)))};
    int roll = below(random, 400);

    move.at_ms = ms_game_state(game, 0).last_move.at_ms + below(random, 1500);
    if (roll == 0 && ms_game_check_action(game, MS_RESIGN) == MS_OK) {
        move.action = MS_RESIGN;
    } else if (roll < 10 && ms_game_pick_hint(game, &move.cell) == MS_OK) {
        move.action = MS_HINT;
    } else if (roll < 130) {
        move.action = MS_CHORD;
    } else if (roll < 200 || (roll > 210 && hides_mine(game, move.cell))) {
        move.action = MS_FLAG;
        move.mark = (ms_mark)below(random, MS_MARK_NONE + 1);
    }
    return move;
}
