/* Chance: that it is fair, and that seeds never change their meaning. */
#include "support/boards.h"

#include <math.h>
#include <string.h>

/* People share seeds, so these boards hold for every release. Never edit one to mend a test. */
static const struct {
    const char *seed;
    ms_size size;
    ms_cell first;
    ms_first_dig protection;
    const char *mines;
} pinned[] = {
    {"1",
     {9, 9, 10},
     {4, 4},
     MS_FIRST_DIG_OPENING,
     ".*....... **....... ......... ......*.* ......... .......*. .**...... .*....... *........"},
    {"지뢰찾기지뢰찾기지뢰찾기지뢰찾기지뢰찾기지뢰찾기",
     {9, 9, 10},
     {0, 8},
     MS_FIRST_DIG_OPENING,
     "..*...... ......... .......*. ....*.... ..*.*.... .....*... ..*...... ......... *.**....."},
    {"", {4, 7, 9}, {3, 0}, MS_FIRST_DIG_SAFE, "....*.. .*..**. ***.... ..*.*.."},
    {"dense", {5, 5, 20}, {2, 2}, MS_FIRST_DIG_OPENING, "****. .**** **.** ****. .****"},
    {"expert",
     {16, 30, 99},
     {3, 3},
     MS_FIRST_DIG_OPENING,
     "*.....**....*..*..*........*.. ........*.*................... "
     "*.....*....................... ......*............*....**.... "
     ".......*.*.*..*.*.....*....*.. .*.*...*..*...*..*............ "
     "........**..*.........*....*.. ..*...**....*.*....*....*..... "
     "...*...*......**....*...**.... ...***...*.........*....*..... "
     "*...*..*.......*..*....**..... ...*.....*.........*..***..... "
     "*.....*.**..**..*.*....**.*... ...**....*..*.*.*..*.*..*....* "
     "......*.....**..........**..*. .**....*...**..*.............."},
};

START_TEST(a_seed_gives_its_pinned_board_whatever_was_flagged_first)
{
    ms_game *game = board_start((ms_setup){
        .size = pinned[_i].size,
        .first_dig = pinned[_i].protection,
        .key = ms_key_from_seed(pinned[_i].seed, strlen(pinned[_i].seed)),
    });
    ms_layout *layout = NULL;

    for (int flags = 0; flags < _i; flags++)
        assert_ok(ms_game_flag(game, (ms_cell){0, flags}, MS_MARK_CYCLE, 0));
    assert_ok(ms_game_dig(game, pinned[_i].first, 0));
    assert_ok(ms_game_layout(game, &layout));
    assert_mines(layout, pinned[_i].mines);
    ms_layout_free(layout);
    ms_game_free(game);
}

START_TEST(the_generator_is_chacha8)
{
    /* The top halves of the first words that ChaCha8 gives for a zero key and nonce. */
    static const uint32_t expected[] = {0x2fef, 0xd640, 0xe8b8, 0xa1a5, 0xc30e, 0x3b7f};
    ms_random random;

    ms_random_init(&random, &(ms_key){{0}}, 0);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        ck_assert_uint_eq(ms_random_below(&random, 1 << 16), expected[i]);
}

START_TEST(every_byte_of_a_long_seed_counts_and_so_does_its_length)
{
    char seed[300] = {0};
    ms_key whole = ms_key_from_seed(seed, sizeof seed);

    for (size_t i = 0; i < sizeof seed; i++) {
        seed[i] = 1;
        ms_key altered = ms_key_from_seed(seed, sizeof seed);
        seed[i] = 0;
        ms_key shorter = ms_key_from_seed(seed, i);

        ck_assert_mem_ne(&altered, &whole, sizeof whole);
        ck_assert_mem_ne(&shorter, &whole, sizeof whole);
    }
}

/* Chi-square, at five standard deviations from its mean. */
static void assert_uniform(const int *counts, int kinds, int draws)
{
    double expected = (double)draws / kinds;
    double statistic = 0;

    for (int i = 0; i < kinds; i++)
        statistic += (counts[i] - expected) * (counts[i] - expected) / expected;
    ck_assert_double_lt(statistic, kinds - 1 + 5 * sqrt(2.0 * (kinds - 1)));
}

START_TEST(a_bound_near_the_word_size_is_not_biased)
{
    ms_random random = board_generator(1);
    int counts[3] = {0};

    /* Without redrawing, a multiple of 3 would come up half the time. */
    for (int i = 0; i < 3000; i++)
        counts[ms_random_below(&random, 3U << 30) % 3]++;
    assert_uniform(counts, 3, 3000);
}

static unsigned as_bits(const ms_layout *layout)
{
    unsigned bits = 0;

    for (int i = 0; i < ms_size_cells(layout->size); i++)
        bits |= (unsigned)layout->is_mine[i] << i;
    return bits;
}

START_TEST(every_layout_that_protects_the_first_dig_is_equally_likely)
{
    enum {
        CELLS = 12,
        DRAWS = 30000
    };
    /* On 3 by 4, with a bit for each cell that must be spared. */
    static const struct {
        int mines;
        ms_cell first;
        ms_first_dig protection;
        unsigned spared;
    } cases[] = {
        {3, {0, 0}, MS_FIRST_DIG_OPENING, 0x033}, {3, {2, 2}, MS_FIRST_DIG_OPENING, 0xee0},
        {3, {1, 1}, MS_FIRST_DIG_OPENING, 0x777}, {4, {1, 1}, MS_FIRST_DIG_OPENING, 0x020},
        {3, {1, 2}, MS_FIRST_DIG_SAFE, 0x040},    {9, {2, 3}, MS_FIRST_DIG_SAFE, 0x800},
    };
    ms_layout *layout = board_layout(".... .... ....");
    ms_random random = board_generator(_i);
    int counts[1 << CELLS] = {0};
    int kinds = 0;
    int allowed_draws = 0;

    for (int i = 0; i < DRAWS; i++) {
        if (!ms_layout_scatter(layout, cases[_i].mines, cases[_i].first, cases[_i].protection,
                               &random))
            counts[as_bits(layout)]++;
    }
    for (unsigned bits = 0; bits < 1 << CELLS; bits++) {
        if (__builtin_popcount(bits) == cases[_i].mines && !(bits & cases[_i].spared)) {
            allowed_draws += counts[bits];
            counts[kinds++] = counts[bits];
        }
    }
    ck_assert_int_eq(allowed_draws, DRAWS);
    if (kinds > 1)
        assert_uniform(counts, kinds, DRAWS);
    ms_layout_free(layout);
}

START_TEST(a_hint_falls_on_each_safe_cell_equally_often)
{
    ms_layout *layout = board_layout(".*.*.*.*.*.");
    int counts[5] = {0};

    for (int seed = 0; seed < 500; seed++) {
        ms_game *game = board_start((ms_setup){.size = layout->size, .key = board_key(seed)});
        ms_cell cell;

        assert_ok(ms_game_lay(game, layout));
        assert_ok(ms_game_dig(game, (ms_cell){0, 10}, 0));
        assert_ok(ms_game_pick_hint(game, &cell));
        counts[cell.col / 2]++;
        ms_game_free(game);
    }
    assert_uniform(counts, 5, 500);
    ms_layout_free(layout);
}

START_TEST(scattering_refuses_what_does_not_fit_and_leaves_the_layout_alone)
{
    ms_layout *layout = board_layout("*. ..");
    ms_random random = board_generator(0);
    ms_cell corner = {0, 0};

    ck_assert_int_eq(ms_layout_scatter(layout, 4, corner, MS_FIRST_DIG_SAFE, &random),
                     MS_ERR_INVALID);
    ck_assert_int_eq(ms_layout_scatter(layout, 1, (ms_cell){0, 2}, MS_FIRST_DIG_SAFE, &random),
                     MS_ERR_INVALID);
    ck_assert_int_eq(ms_layout_new(256, 1, &layout), MS_ERR_INVALID);
    assert_mines(layout, "*. ..");
    ms_layout_free(layout);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("random");
    TCase *tests = suite_add_case(suite, "random");

    tcase_add_loop_test(tests, a_seed_gives_its_pinned_board_whatever_was_flagged_first, 0,
                        LENGTH_OF(pinned));
    tcase_add_test(tests, the_generator_is_chacha8);
    tcase_add_test(tests, every_byte_of_a_long_seed_counts_and_so_does_its_length);
    tcase_add_test(tests, a_bound_near_the_word_size_is_not_biased);
    tcase_add_loop_test(tests, every_layout_that_protects_the_first_dig_is_equally_likely, 0, 6);
    tcase_add_test(tests, a_hint_falls_on_each_safe_cell_equally_often);
    tcase_add_test(tests, scattering_refuses_what_does_not_fit_and_leaves_the_layout_alone);
    return suite;
}
