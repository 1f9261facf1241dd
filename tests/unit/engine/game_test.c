/* Setting a game up, and what it is made of. */
#include "support/boards.h"

static bool is_ranked(ms_setup setup)
{
    ms_game *game = board_start(setup);
    bool ranked = ms_game_state(game, 0).ranked;

    ms_game_free(game);
    return ranked;
}

START_TEST(the_difficulties_have_their_sizes_and_aliases)
{
    static const ms_size sizes[] = {{9, 9, 10}, {16, 16, 40}, {24, 24, 99}, {16, 30, 99}};
    static const char *const names[] = {"easy", "medium", "hard", "expert"};

    for (size_t i = 0; i < 4; i++) {
        ck_assert_ptr_eq(ms_difficulty_find(names[i]), ms_difficulty_at(i));
        ck_assert(ms_size_equals(ms_difficulty_at(i)->size, sizes[i]));
    }
    ck_assert_ptr_eq(ms_difficulty_find("beginner"), ms_difficulty_at(0));
    ck_assert_ptr_eq(ms_difficulty_find("intermediate"), ms_difficulty_at(1));
    ck_assert_ptr_null(ms_difficulty_find("custom"));
    ck_assert_ptr_null(ms_difficulty_at(4));
}

START_TEST(contradictory_setups_are_refused)
{
    const ms_difficulty *easy = ms_difficulty_find("easy");
    const ms_difficulty foreign = *easy;
    const ms_setup setups[] = {
        {.size = {0, 9, 1}},
        {.size = {9, 256, 1}},
        {.size = {9, 9, 0}},
        {.size = {9, 9, 81}},
        {.size = {1, 1, 1}},
        {.difficulty = easy, .size = {9, 9, 11}},
        {.difficulty = easy, .no_guess = true, .first_dig = MS_FIRST_DIG_SAFE},
        {.difficulty = easy, .first_dig = MS_FIRST_DIG_SAFE + 1},
        {.difficulty = &foreign},
    };
    ms_game *game = NULL;

    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++)
        ck_assert_msg(ms_game_new(&setups[i], &game) == MS_ERR_INVALID, "setup %zu", i);
    ck_assert_ptr_null(game);
}

START_TEST(only_a_difficulty_played_as_it_comes_is_ranked)
{
    const ms_difficulty *easy = ms_difficulty_find("easy");

    ck_assert(is_ranked((ms_setup){.difficulty = easy}));
    ck_assert(is_ranked((ms_setup){.difficulty = easy, .no_guess = true}));
    ck_assert(!is_ranked((ms_setup){.size = easy->size}));
    ck_assert(!is_ranked((ms_setup){.difficulty = easy, .unranked = true}));
    ck_assert(!is_ranked((ms_setup){.difficulty = easy, .first_dig = MS_FIRST_DIG_SAFE}));
}

START_TEST(a_game_rebuilt_from_its_setup_and_layout_keeps_its_rank_until_unranked)
{
    ms_game *game = board_start((ms_setup){.difficulty = ms_difficulty_find("expert")});
    ms_game *rebuilt = board_start(*ms_game_setup(game));
    ms_layout *layout = NULL;

    ck_assert_int_eq(ms_game_layout(game, &layout), MS_ERR_NOT_STARTED);
    assert_ok(ms_game_dig(game, (ms_cell){3, 3}, 0));
    assert_ok(ms_game_layout(game, &layout));
    assert_ok(ms_game_lay(rebuilt, layout));
    assert_ok(ms_game_dig(rebuilt, (ms_cell){3, 3}, 0));
    ck_assert_mem_eq(ms_game_view(rebuilt).cells, ms_game_view(game).cells, 16 * 30);
    ck_assert(ms_game_state(rebuilt, 0).ranked);

    ms_game_unrank(rebuilt);
    ck_assert(!ms_game_state(rebuilt, 0).ranked);
    ms_layout_free(layout);
    ms_game_free(rebuilt);
    ms_game_free(game);
}

START_TEST(mines_are_laid_once_and_at_the_size_of_the_game)
{
    ms_game *game = board_start((ms_setup){.size = {1, 4, 1}});
    ms_layout *upright = board_layout("* . . .");
    ms_layout *layout = board_layout("*...");

    ck_assert_int_eq(ms_game_lay(game, upright), MS_ERR_INVALID);
    layout->is_mine[1] = true;
    ck_assert_int_eq(ms_game_lay(game, layout), MS_ERR_INVALID);
    layout->is_mine[1] = false;
    assert_ok(ms_game_lay(game, layout));
    ck_assert_int_eq(ms_game_lay(game, layout), MS_ERR_INVALID);
    ms_layout_free(upright);
    ms_layout_free(layout);
    ms_game_free(game);
}

START_TEST(a_no_guess_game_waits_for_its_layout)
{
    ms_game *game = board_start((ms_setup){.size = {1, 4, 1}, .no_guess = true});

    assert_ok(ms_game_flag(game, (ms_cell){0, 3}, MS_MARK_FLAG, 0));
    assert_ok(ms_game_dig(game, (ms_cell){0, 3}, 0));
    ck_assert_int_eq(ms_game_dig(game, (ms_cell){0, 0}, 0), MS_ERR_NEEDS_LAYOUT);
    ck_assert_int_eq(ms_game_state(game, 0).version, 2);
    ck_assert_int_eq(ms_game_state(game, 0).status, MS_READY);
    ms_game_free(game);
}

START_TEST(a_copy_is_small_and_plays_on_alone)
{
    ms_game *game = board_start((ms_setup){.difficulty = ms_difficulty_find("expert")});
    ms_game *copy = NULL;

    assert_ok(ms_game_copy(game, &copy));
    assert_ok(ms_game_dig(copy, (ms_cell){0, 0}, 0));
    ck_assert_int_eq(ms_game_view(copy).cells[0], '0');
    ck_assert_int_eq(ms_game_view(game).cells[0], MS_SHOW_HIDDEN);
    ck_assert_uint_lt(ms_game_footprint(copy), 768);
    ms_game_free(copy);
    ms_game_free(game);
}

START_TEST(a_copy_can_live_in_the_callers_memory)
{
    ms_game *game = board_start((ms_setup){.difficulty = ms_difficulty_find("easy")});
    max_align_t memory[32];

    ck_assert_uint_le(ms_game_footprint(game), sizeof memory);
    assert_ok(ms_game_dig(game, (ms_cell){0, 0}, 0));
    ms_game *copy = ms_game_copy_to(game, memory);
    ms_game_free(game);
    ck_assert_ptr_eq(copy, memory);
    ck_assert_int_eq(ms_game_view(copy).cells[0], '0');
}

START_TEST(every_error_has_a_text_of_its_own)
{
    for (ms_error a = MS_OK; a <= MS_ERR_NO_GUESS_UNAVAILABLE; a++) {
        for (ms_error b = a + 1; b <= MS_ERR_NO_GUESS_UNAVAILABLE + 1; b++)
            ck_assert_str_ne(ms_error_text(a), ms_error_text(b));
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("game");
    TCase *tests = suite_add_case(suite, "game");

    tcase_add_test(tests, the_difficulties_have_their_sizes_and_aliases);
    tcase_add_test(tests, contradictory_setups_are_refused);
    tcase_add_test(tests, only_a_difficulty_played_as_it_comes_is_ranked);
    tcase_add_test(tests, a_game_rebuilt_from_its_setup_and_layout_keeps_its_rank_until_unranked);
    tcase_add_test(tests, mines_are_laid_once_and_at_the_size_of_the_game);
    tcase_add_test(tests, a_no_guess_game_waits_for_its_layout);
    tcase_add_test(tests, a_copy_is_small_and_plays_on_alone);
    tcase_add_test(tests, a_copy_can_live_in_the_callers_memory);
    tcase_add_test(tests, every_error_has_a_text_of_its_own);
    return suite;
}
