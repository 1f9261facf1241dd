#include "solver/no_guess.h"
#include "support/positions.h"

#include <stdlib.h>

/* Digs only what the view shows to be certainly safe, and returns whether that wins. */
static bool logic_wins(ms_game *game, ms_cell first)
{
    ms_view view = ms_game_view(game);
    double *probabilities = allocated(calloc((size_t)ms_size_cells(view.size), sizeof(double)));

    require(!ms_game_dig(game, first, 0), "the first dig was refused");
    for (int opened = 0; opened < ms_game_state(game, 0).opened;) {
        opened = ms_game_state(game, 0).opened;
        require(!ms_view_probabilities(&view, probabilities), "no probabilities");
        for (int i = 0; i < ms_size_cells(view.size); i++)
            if (probabilities[i] == 0 && view.cells[i] == MS_SHOW_HIDDEN)
                require(!ms_game_dig(game, ms_size_cell(view.size, i), 0), "a dig was refused");
    }
    free(probabilities);
    return ms_game_state(game, 0).status == MS_WON;
}

static const struct {
    ms_size size;
    int games;
} BOARDS[] = {
    {{9, 9, 10}, 100}, {{16, 30, 99}, 50}, {{16, 30, 130}, 20},   {{16, 30, 170}, 20},
    {{9, 9, 60}, 20},  {{9, 9, 72}, 3},    {{2, 50, 20}, 20},     {{255, 2, 100}, 2},
    {{1, 30, 5}, 10},  {{50, 50, 500}, 3}, {{100, 100, 2000}, 1}, {{255, 255, 6000}, 1},
};

START_TEST(logic_alone_wins_from_an_opening)
{
    ms_size size = BOARDS[_i].size;
    ms_random random = board_generator(_i);

    for (int seed = 0; seed < BOARDS[_i].games; seed++) {
        ms_game *game = seeded_game(size, true, seed);
        int first = (int)ms_random_below(&random, (uint32_t)ms_size_cells(size));

        ck_assert_int_eq(ms_no_guess_lay(game, ms_size_cell(size, first)), MS_OK);
        ck_assert(logic_wins(game, ms_size_cell(size, first)));
        ck_assert_int_eq(ms_game_view(game).cells[first], '0');
        ms_game_free(game);
    }
}

START_TEST(every_tiny_board_is_winnable_or_refused)
{
    int refused = 0;

    for (ms_size size = {2, 3, 1}; size.mines < ms_size_cells(size); size.mines++) {
        for (ms_cell first = {0, 0}; first.col < 2; first.col++) {
            ms_game *game = seeded_game(size, true, 0);
            ms_error error = ms_no_guess_lay(game, first);

            ck_assert(error ? error == MS_ERR_NO_GUESS_UNAVAILABLE : logic_wins(game, first));
            ck_assert_int_eq(ms_game_is_laid(game), !error);
            refused += error != MS_OK;
            ms_game_free(game);
        }
    }
    ck_assert(refused > 0 && refused < 10);
}

static ms_layout *layout_for_seed(int seed)
{
    ms_game *game = seeded_game((ms_size){16, 30, 150}, true, seed);
    ms_layout *layout = NULL;

    require(!ms_no_guess_lay(game, (ms_cell){3, 3}) && !ms_game_layout(game, &layout), "no layout");
    ms_game_free(game);
    return layout;
}

/* Sparing a trial must not change which layout is drawn. The sum is that of release 1.0.0. */
START_TEST(seeds_give_the_boards_that_they_gave)
{
    static const ms_size sizes[] = {{16, 30, 99}, {16, 30, 120}, {5, 5, 7}, {60, 60, 760}};
    uint32_t sum = 0;

    for (int seed = 0; seed < 100; seed++) {
        ms_size size = sizes[seed % LENGTH_OF(sizes)];
        ms_game *game = seeded_game(size, true, seed);
        ms_layout *layout;

        assert_ok(ms_no_guess_lay(game, ms_size_cell(size, seed % ms_size_cells(size))));
        assert_ok(ms_game_layout(game, &layout));
        for (int i = 0; i < ms_size_cells(size); i++)
            sum = sum * 31 + layout->is_mine[i];
        ms_layout_free(layout);
        ms_game_free(game);
    }
    ck_assert_uint_eq(sum, 3160860660U);
}

START_TEST(the_seed_decides_the_board)
{
    ms_layout *one = layout_for_seed(1);
    ms_layout *same = layout_for_seed(1);
    ms_layout *other = layout_for_seed(2);
    size_t bytes = (size_t)ms_size_cells(one->size) * sizeof(bool);

    ck_assert_mem_eq(one->is_mine, same->is_mine, bytes);
    ck_assert_mem_ne(one->is_mine, other->is_mine, bytes);
    ms_layout_free(one);
    ms_layout_free(same);
    ms_layout_free(other);
}

/* A board small enough to try every layout of. A layout's name has a bit for each cell. */
enum {
    ROWS = 3,
    COLS = 5,
    MINES = 4,
    NAMES = 1 << ROWS * COLS,
};

static bool is_winnable(ms_layout *layout, int name)
{
    if (__builtin_popcount(name) != MINES)
        return false;

    ms_game *game = seeded_game(layout->size, true, 0);
    for (int cell = 0; cell < ROWS * COLS; cell++)
        layout->is_mine[cell] = name >> cell & 1;
    assert_ok(ms_game_lay(game, layout));

    bool winnable = logic_wins(game, (ms_cell){0, 0}) && ms_game_view(game).cells[0] == '0';
    ms_game_free(game);
    return winnable;
}

static int draw_name(ms_layout *layout, ms_random *random)
{
    bool uniform = false;
    int name = 0;

    require(!msi_no_guess_scatter(layout, MINES, (ms_cell){0, 0}, random, &uniform), "refused");
    require(uniform, "repaired");
    for (int cell = 0; cell < ROWS * COLS; cell++)
        name |= layout->is_mine[cell] << cell;
    return name;
}

START_TEST(every_winnable_layout_is_as_likely_as_the_next)
{
    const int draws = 8000;
    static int drawn[NAMES];
    int winnable = 0;
    double squares = 0;
    ms_random random = board_generator(9);
    ms_layout *layout = NULL;

    assert_ok(ms_layout_new(ROWS, COLS, &layout));
    for (int i = 0; i < draws; i++)
        drawn[draw_name(layout, &random)]++;
    for (int name = 0; name < NAMES; name++) {
        require((drawn[name] > 0) == is_winnable(layout, name), "%d draws of %#x", drawn[name],
                name);
        winnable += drawn[name] > 0;
        squares += (double)drawn[name] * drawn[name];
    }
    /* Chi-square has a mean of about `winnable`; twice that is over four deviations out. */
    ck_assert_int_gt(winnable, 32);
    ck_assert_double_lt(squares * winnable / draws - draws, 2 * winnable);
    ms_layout_free(layout);
}

START_TEST(only_an_unlaid_no_guess_game_is_laid)
{
    ms_size size = {9, 9, 10};
    ms_game *plain = seeded_game(size, false, 0);
    ms_game *game = seeded_game(size, true, 0);

    ck_assert_int_eq(ms_no_guess_lay(plain, (ms_cell){0, 0}), MS_ERR_INVALID);
    ck_assert_int_eq(ms_no_guess_lay(game, (ms_cell){9, 0}), MS_ERR_ROW);
    ck_assert_int_eq(ms_no_guess_lay(game, (ms_cell){0, -1}), MS_ERR_COL);
    ck_assert_int_eq(ms_no_guess_lay(game, (ms_cell){0, 0}), MS_OK);
    ck_assert_int_eq(ms_no_guess_lay(game, (ms_cell){0, 0}), MS_ERR_INVALID);
    ms_game_free(plain);
    ms_game_free(game);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("no-guess boards");
    TCase *boards = suite_add_case(suite, "boards");

    tcase_add_loop_test(boards, logic_alone_wins_from_an_opening, 0, LENGTH_OF(BOARDS));
    tcase_add_test(boards, every_tiny_board_is_winnable_or_refused);
    tcase_add_test(boards, seeds_give_the_boards_that_they_gave);
    tcase_add_test(boards, the_seed_decides_the_board);
    tcase_add_test(boards, every_winnable_layout_is_as_likely_as_the_next);
    tcase_add_test(boards, only_an_unlaid_no_guess_game_is_laid);
    return suite;
}
