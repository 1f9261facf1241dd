#include "support/positions.h"

#include <math.h>
#include <stdlib.h>

enum {
    HUGE_CELLS = MS_MAX_SIDE * MS_MAX_SIDE
};

static ms_error analysis_error(ms_view view)
{
    ms_analysis *analysis = NULL;
    ms_error error = ms_view_analyze(&view, &analysis);

    ms_analysis_free(analysis);
    return error;
}

static ms_analysis *analysis_of(ms_view view)
{
    ms_analysis *analysis = NULL;
    ms_error error = ms_view_analyze(&view, &analysis);

    require(!error, "%s", ms_error_text(error));
    return analysis;
}

static void check_against(const small_position *position, const layout_list *layouts)
{
    ms_analysis *analysis = analysis_of(small_view(position));
    double lowest = 1;

    for (int i = 0; i < ms_size_cells(position->size); i++) {
        double found = analysis->probabilities[i];
        int mined = 0;

        for (int j = 0; j < layouts->count; j++)
            mined += (int)(layouts->mines[j] >> i & 1);
        require(fabs(found - (double)mined / layouts->count) < 1e-12, "cell %d: %g", i, found);
        require((found == 0) == (mined == 0) && (found == 1) == (mined == layouts->count),
                "cell %d has the wrong certainty", i);
        if (!ms_shows_number(position->cells[i]))
            lowest = fmin(lowest, found);
    }
    require(analysis->has_best == (lowest < 1), "has_best is wrong");
    if (analysis->has_best) {
        int best = ms_size_index(position->size, analysis->best);

        require(!ms_shows_number(position->cells[best]), "the best dig is open");
        require(analysis->probabilities[best] < 1, "the best dig is a mine");
        require(lowest > 0 || analysis->probabilities[best] == 0, "a safe cell was passed over");
    }
    ms_analysis_free(analysis);
}

START_TEST(probabilities_match_brute_force)
{
    ms_random random = board_generator(1);
    layout_list layouts;

    for (int i = 0; i < 3000; i++) {
        small_position position = random_small_position(&random);

        list_layouts(&position, &layouts);
        check_against(&position, &layouts);
    }
}

START_TEST(a_damaged_position_is_impossible_just_when_no_layout_fits)
{
    ms_random random = board_generator(2);
    layout_list layouts;
    int impossible = 0;

    for (int i = 0; i < 3000; i++) {
        small_position position = random_small_position(&random);
        char *cell = &position.cells[ms_random_below(&random, ms_size_cells(position.size))];

        if (i % 2 && ms_shows_number(*cell))
            *cell = (char)('0' + ms_random_below(&random, i % 4 == 1 ? 4 : 9));
        else
            position.size.mines = (int)ms_random_below(&random, SMALL_MAX_HIDDEN + 1);
        list_layouts(&position, &layouts);
        if (layouts.count > 0)
            check_against(&position, &layouts);
        else
            require(analysis_error(small_view(&position)) == MS_ERR_IMPOSSIBLE, "position %d", i);
        impossible += layouts.count == 0;
    }
    ck_assert(impossible > 500 && impossible < 2800);
}

START_TEST(flags_and_question_marks_count_as_hidden)
{
    small_position position = small_position_of(1, LIST("F?", "1#"));
    ms_view view = small_view(&position);
    double probabilities[4];

    ck_assert_int_eq(ms_view_probabilities(&view, probabilities), MS_OK);
    ck_assert_double_eq_tol(probabilities[0], 1.0 / 3, 1e-15);
    ck_assert_double_eq_tol(probabilities[1], 1.0 / 3, 1e-15);
    ck_assert_double_eq(probabilities[2], 0);
}

START_TEST(a_board_with_everything_opened_has_no_best_dig)
{
    ms_analysis *analysis = analysis_of((ms_view){{2, 2, 0}, "0000"});

    ck_assert(!analysis->has_best);
    ms_analysis_free(analysis);
    ck_assert_int_eq(analysis_error((ms_view){{2, 2, 1}, "0000"}), MS_ERR_IMPOSSIBLE);
}

START_TEST(totals_and_sides_out_of_range_are_refused)
{
    ck_assert_int_eq(analysis_error((ms_view){{1, 2, -1}, "##"}), MS_ERR_IMPOSSIBLE);
    ck_assert_int_eq(analysis_error((ms_view){{1, 2, INT32_MIN}, "1#"}), MS_ERR_IMPOSSIBLE);
    ck_assert_int_eq(analysis_error((ms_view){{1, 2, INT32_MAX}, "##"}), MS_ERR_IMPOSSIBLE);
    ck_assert_int_eq(analysis_error((ms_view){{0, 2, 0}, ""}), MS_ERR_INVALID);
    ck_assert_int_eq(analysis_error((ms_view){{1, MS_MAX_SIDE + 1, 0}, ""}), MS_ERR_INVALID);
}

static const int UNTOUCHED_TOTALS[] = {0, 1, HUGE_CELLS / 2, HUGE_CELLS - 1, HUGE_CELLS};

START_TEST(an_untouched_huge_board_has_even_odds)
{
    char *cells = memset(allocated(malloc(HUGE_CELLS)), MS_SHOW_HIDDEN, HUGE_CELLS);
    int mines = UNTOUCHED_TOTALS[_i];
    ms_analysis *analysis = analysis_of((ms_view){{MS_MAX_SIDE, MS_MAX_SIDE, mines}, cells});

    ck_assert_double_eq_tol(analysis->probabilities[777], (double)mines / HUGE_CELLS, 1e-12);
    ck_assert_int_eq(analysis->has_best, mines < HUGE_CELLS);
    ms_analysis_free(analysis);
    free(cells);
}

START_TEST(the_probabilities_of_a_huge_board_add_up_to_its_mines)
{
    ms_view view = huge_lattice_view(13000, 3);
    ms_analysis *analysis = analysis_of(view);
    double sum = 0;

    for (int i = 0; i < HUGE_CELLS; i++)
        sum += analysis->probabilities[i];
    ck_assert_double_eq_tol(sum, 13000, 1e-6);
    ms_analysis_free(analysis);
    free((char *)view.cells);
}

/*
 * A field of pairs of 1s. Each pair has one mine among its 3 shared cells, or two among its own 5
 * and 5, so 2^3000 times fewer layouts have the fewest mines than have the most.
 */
enum {
    PAIR_ROWS = 3,
    PAIR_COLS = 5,
    PAIRS = 1020,
    PAIRS_CELLS = PAIRS * PAIR_ROWS * PAIR_COLS,
};

static ms_analysis *analysis_of_pairs(int mines)
{
    ms_size size = {PAIRS_CELLS / MS_MAX_SIDE, MS_MAX_SIDE, mines};
    char cells[PAIRS_CELLS];

    for (int i = 0; i < PAIRS_CELLS; i++) {
        ms_cell cell = ms_size_cell(size, i);
        bool is_number = cell.row % PAIR_ROWS == 1 && cell.col % PAIR_COLS % 2 == 1;

        cells[i] = is_number ? '1' : MS_SHOW_HIDDEN;
    }
    return analysis_of((ms_view){size, cells});
}

START_TEST(the_rarest_layouts_are_not_lost_when_the_total_demands_them)
{
    ms_analysis *fewest = analysis_of_pairs(PAIRS);
    ms_analysis *one_more = analysis_of_pairs(PAIRS + 1);

    ck_assert_double_eq(fewest->probabilities[0], 0);
    ck_assert_double_eq_tol(fewest->probabilities[2], 1.0 / 3, 1e-12);
    ck_assert_double_eq_tol(one_more->probabilities[0], 1.0 / PAIRS / 5, 1e-12);
    ms_analysis_free(fewest);
    ms_analysis_free(one_more);
}

START_TEST(a_huge_tangle_of_numbers_is_too_complex)
{
    ms_view view = huge_lattice_view(26000, 2);

    ck_assert_int_eq(analysis_error(view), MS_ERR_TOO_COMPLEX);
    free((char *)view.cells);
}

START_TEST(a_narrow_tangle_runs_out_of_budget)
{
    ms_size size = {21, 21, 150};
    char cells[21 * 21];

    for (int i = 0; i < ms_size_cells(size); i++)
        cells[i] = i / size.cols % 2 && i % size.cols % 2 ? '3' : MS_SHOW_HIDDEN;
    ck_assert_int_eq(analysis_error((ms_view){size, cells}), MS_ERR_TOO_COMPLEX);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("analysis");
    TCase *small = suite_add_case(suite, "small");
    TCase *huge = suite_add_case(suite, "huge");

    tcase_add_test(small, probabilities_match_brute_force);
    tcase_add_test(small, a_damaged_position_is_impossible_just_when_no_layout_fits);
    tcase_add_test(small, flags_and_question_marks_count_as_hidden);
    tcase_add_test(small, a_board_with_everything_opened_has_no_best_dig);
    tcase_add_test(small, totals_and_sides_out_of_range_are_refused);
    tcase_add_loop_test(huge, an_untouched_huge_board_has_even_odds, 0,
                        LENGTH_OF(UNTOUCHED_TOTALS));
    tcase_add_test(huge, the_probabilities_of_a_huge_board_add_up_to_its_mines);
    tcase_add_test(huge, the_rarest_layouts_are_not_lost_when_the_total_demands_them);
    tcase_add_test(huge, a_huge_tangle_of_numbers_is_too_complex);
    tcase_add_test(huge, a_narrow_tangle_runs_out_of_budget);
    return suite;
}
