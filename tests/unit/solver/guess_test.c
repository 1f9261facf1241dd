#include "support/positions.h"

#include <stdlib.h>

enum {
    MAX_LAYOUTS = 14, /* for a search with no pruning */
    EXPERT_CELLS = 16 * 30,
};

typedef struct layout_set {
    uint64_t mines[MAX_LAYOUTS];
    int count;
} layout_set;

static ms_cell best_dig(ms_view view)
{
    ms_analysis *analysis = NULL;

    require(!ms_view_analyze(&view, &analysis) && analysis->has_best, "no best dig");

    ms_cell best = analysis->best;
    ms_analysis_free(analysis);
    return best;
}

static int most_wins(ms_size size, const layout_set *set);

/* The layouts that perfect play wins after this dig; 0 if the dig changes nothing. */
// NOLINTNEXTLINE(misc-no-recursion): each level has fewer layouts
static int wins_after(ms_size size, const layout_set *set, int cell)
{
    int wins = 0;

    for (int number = 0; number <= 8; number++) {
        layout_set part = {.count = 0};

        for (int i = 0; i < set->count; i++)
            if (!(set->mines[i] >> cell & 1) && mines_around(size, set->mines[i], cell) == number)
                part.mines[part.count++] = set->mines[i];
        if (part.count < set->count)
            wins += most_wins(size, &part);
    }
    return wins;
}

// NOLINTNEXTLINE(misc-no-recursion)
static int most_wins(ms_size size, const layout_set *set)
{
    uint64_t ever = 0;
    int best = 0;

    if (set->count <= 1)
        return set->count;
    for (int i = 0; i < set->count; i++)
        ever |= set->mines[i];
    for (int cell = 0; cell < ms_size_cells(size); cell++) {
        int wins = wins_after(size, set, cell);

        if (wins > 0 && !(ever >> cell & 1))
            return wins; /* a safe dig costs nothing */
        best = wins > best ? wins : best;
    }
    return best;
}

START_TEST(in_an_endgame_no_dig_wins_more_than_the_best)
{
    ms_random random = board_generator(10);
    layout_list layouts;

    for (int checked = 0; checked < 150;) {
        small_position position = random_small_position(&random);

        list_layouts(&position, &layouts);
        if (layouts.count < 4 || layouts.count > MAX_LAYOUTS || surely_safe(&position))
            continue;

        layout_set set = {.count = layouts.count};
        int best = ms_size_index(position.size, best_dig(small_view(&position)));
        memcpy(set.mines, layouts.mines, (size_t)set.count * sizeof set.mines[0]);
        ck_assert_int_eq(wins_after(position.size, &set, best), most_wins(position.size, &set));
        checked++;
    }
}

/* The best dig on an expert board that is hidden but for its top left corner. */
static ms_cell best_dig_given_corner(const char *const *rows)
{
    char cells[EXPERT_CELLS];

    memset(cells, MS_SHOW_HIDDEN, sizeof cells);
    for (int row = 0; rows[row]; row++)
        memcpy(&cells[row * 30], rows[row], strlen(rows[row]));
    return best_dig((ms_view){{16, 30, 99}, cells});
}

START_TEST(the_first_dig_is_a_corner)
{
    ms_cell best = best_dig_given_corner(LIST(""));

    ck_assert(best.row % 15 == 0 && best.col % 29 == 0);
}

START_TEST(a_coin_toss_that_cannot_be_avoided_is_taken_at_once)
{
    /* Only mines could tell (0,0) from (1,0), though most cells are far safer than they are. */
    ms_cell best = best_dig_given_corner(LIST("#11", "#44"));

    ck_assert(best.row <= 1 && best.col == 0);
}

START_TEST(so_is_a_coin_toss_along_a_chain_of_cells)
{
    /* The 4s link the top row's first four hidden cells, and the rest wall them in with mines. */
    ms_cell best = best_dig_given_corner(LIST("#4#4#4##5", "#", "#8##8##8"));

    ck_assert(best.row == 0 && best.col <= 6);
}

START_TEST(an_endgame_beyond_the_budget_is_left_to_the_look_ahead)
{
    ms_cell best = best_dig((ms_view){{2, 9, 3}, "##################"});

    ck_assert(best.col == 0 || best.col == 8);
}

START_TEST(the_best_digs_win_most_intermediate_games)
{
    const int games = 200;
    int wins = 0;

    for (int seed = 0; seed < games; seed++) {
        ms_game *game = seeded_game((ms_size){16, 16, 40}, false, seed);

        require(!ms_game_dig(game, (ms_cell){3, 3}, 0), "the first dig was refused");
        while (ms_game_state(game, 0).status == MS_PLAYING)
            require(!ms_game_dig(game, best_dig(ms_game_view(game)), 0), "a dig was refused");
        wins += ms_game_state(game, 0).status == MS_WON;
        ms_game_free(game);
    }
    ck_assert_int_ge(wins, games * 82 / 100);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("guesses");
    TCase *guesses = suite_add_case(suite, "guesses");

    tcase_add_test(guesses, in_an_endgame_no_dig_wins_more_than_the_best);
    tcase_add_test(guesses, the_first_dig_is_a_corner);
    tcase_add_test(guesses, a_coin_toss_that_cannot_be_avoided_is_taken_at_once);
    tcase_add_test(guesses, so_is_a_coin_toss_along_a_chain_of_cells);
    tcase_add_test(guesses, an_endgame_beyond_the_budget_is_left_to_the_look_ahead);
    tcase_add_test(guesses, the_best_digs_win_most_intermediate_games);
    return suite;
}
