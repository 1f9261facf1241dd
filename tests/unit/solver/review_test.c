/* Reviews, held to a fresh analysis of the board before each move. */
#include "support/positions.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-9

typedef struct recording {
    ms_game *game;
    ms_move *moves;
    size_t count;
} recording;

static recording record(ms_game *game)
{
    size_t most = MS_MOVE_LIMIT + (size_t)ms_size_cells(ms_game_setup(game)->size);

    return (recording){game, allocated(malloc(most * sizeof(ms_move))), 0};
}

static void play(recording *played, ms_move move)
{
    played->moves[played->count++] = move;
    require(ms_game_play(played->game, &move, NULL) == MS_OK, "a move was refused");
}

static ms_review *review_of(const recording *played)
{
    ms_layout *layout;
    ms_review *review;

    assert_ok(ms_game_layout(played->game, &layout));
    ms_replay replay = {ms_game_setup(played->game), layout, played->moves, played->count, NULL};
    assert_ok(ms_replay_review(&replay, &review));
    ms_layout_free(layout);
    return review;
}

static void discard(recording *played, ms_review *review)
{
    ms_review_free(review);
    ms_game_free(played->game);
    free(played->moves);
}

static bool is_diggable(char shown)
{
    return shown == MS_SHOW_HIDDEN || shown == MS_SHOW_QUESTION;
}

/* The greatest risk among the cells that the move would dig; -1 if there are none. */
static double risk_of(const ms_move *move, ms_view view, const double *risks)
{
    int index = ms_size_index(view.size, move->cell);
    int around[8];
    int flags = 0;
    double risk = -1;

    if (move->action != MS_CHORD)
        return move->action == MS_DIG && is_diggable(view.cells[index]) ? risks[index] : -1;
    for (int i = ms_size_neighbours(view.size, index, around) - 1; i >= 0; i--) {
        flags += view.cells[around[i]] == MS_SHOW_FLAG;
        if (is_diggable(view.cells[around[i]]))
            risk = fmax(risk, risks[around[i]]);
    }
    return view.cells[index] == '0' + flags ? risk : -1;
}

static int distance(ms_cell a, ms_cell b)
{
    return (a.row - b.row) * (a.row - b.row) + (a.col - b.col) * (a.col - b.col);
}

/* By brute force, with every other number blanked out. */
static void check_proof(const ms_proof *proof, ms_view view)
{
    small_position clues = {.size = view.size};
    int hidden = 0;

    for (int i = 0; i < ms_size_cells(view.size); i++)
        hidden += !ms_shows_number(view.cells[i]);
    if (ms_size_cells(view.size) > SMALL_MAX_CELLS || hidden > SMALL_MAX_HIDDEN)
        return;

    for (int i = 0; i < ms_size_cells(view.size); i++)
        clues.cells[i] = ms_shows_number(view.cells[i]) ? SHOW_BLANK : MS_SHOW_HIDDEN;
    for (int i = 0; i < proof->because_count; i++) {
        int index = ms_size_index(view.size, proof->because[i]);

        clues.cells[index] = view.cells[index];
    }
    if (proof->reason != MS_REASON_COUNT)
        clues.size.mines = ANY_TOTAL;
    require(surely_safe(&clues) >> ms_size_index(view.size, proof->cell) & 1, "a false proof");
}

static void check_better(const ms_verdict *verdict, ms_view view, const ms_analysis *analysis)
{
    if (verdict->least_risk > 0) {
        require(distance(verdict->better, analysis->best) == 0, "not the solver's choice");
        require(!verdict->proof, "a proof of a guess");
        return;
    }
    for (int i = 0; i < ms_size_cells(view.size); i++)
        require(ms_shows_number(view.cells[i]) || analysis->probabilities[i] > 0 ||
                    distance(ms_size_cell(view.size, i), verdict->cell) >=
                        distance(verdict->better, verdict->cell),
                "a safe cell is nearer");

    int better = ms_size_index(view.size, verdict->better);
    require(!ms_shows_number(view.cells[better]) && analysis->probabilities[better] == 0,
            "the better cell is not safe");
    require(verdict->proof && distance(verdict->proof->cell, verdict->better) == 0, "no proof");
    check_proof(verdict->proof, view);
}

static void check_verdict(const ms_verdict *verdict, double risk, ms_view view,
                          const ms_analysis *analysis)
{
    double least = 1;

    for (int i = 0; i < ms_size_cells(view.size); i++)
        if (!ms_shows_number(view.cells[i]))
            least = fmin(least, analysis->probabilities[i]);

    ms_grade guess = least == 0 ? MS_GRADE_NEEDLESS : MS_GRADE_FORCED;
    ms_grade grade = risk == 0 ? MS_GRADE_SAFE : risk == 1 ? MS_GRADE_BLUNDER : guess;
    require(verdict->grade == grade, "grade %d, not %d", verdict->grade, grade);
    require(fabs(verdict->risk - risk) < TOLERANCE && fabs(verdict->least_risk - least) < TOLERANCE,
            "risks %g and %g, not %g and %g", verdict->risk, verdict->least_risk, risk, least);
    require(verdict->has_better == (grade == MS_GRADE_NEEDLESS || grade == MS_GRADE_BLUNDER),
            "advice on the wrong moves");
    if (verdict->has_better)
        check_better(verdict, view, analysis);
}

/* Plays the moves again on `game`, which is as the recording began. */
static void check_review(const ms_review *review, const recording *played, ms_game *game)
{
    const ms_verdict *verdict = review->verdicts;
    double luck = 1;

    for (size_t i = 0; i < played->count; i++) {
        ms_view view = ms_game_view(game);
        ms_analysis *analysis;

        require(ms_view_analyze(&view, &analysis) == MS_OK, "no analysis");
        double risk = risk_of(&played->moves[i], view, analysis->probabilities);
        bool is_graded = risk >= 0 && ms_game_state(game, 0).status == MS_PLAYING;
        if (is_graded) {
            require(verdict < review->verdicts + review->verdict_count &&
                        verdict->version == (int)i + 1,
                    "move %zu is not graded", i + 1);
            check_verdict(verdict++, risk, view, analysis);
        }
        require(ms_game_play(game, &played->moves[i], NULL) == MS_OK, "a move was refused");
        if (is_graded && ms_game_state(game, 0).status != MS_LOST)
            luck *= 1 - risk;
        ms_analysis_free(analysis);
    }
    ck_assert_int_eq(verdict - review->verdicts, review->verdict_count);
    ck_assert_double_eq_tol(review->luck, luck, TOLERANCE);
}

START_TEST(each_verdict_agrees_with_an_analysis_of_the_board_before_the_move)
{
    ms_random random = board_generator(17);
    int counts[MS_GRADES] = {0};

    for (int i = 0; i < 400; i++) {
        recording played = record(board_random_game(&random));
        ms_game *again;

        assert_ok(ms_game_copy(played.game, &again));
        while (ms_game_check_action(played.game, MS_DIG) == MS_OK)
            play(&played, board_random_move(played.game, &random));

        ms_review *review = review_of(&played);
        check_review(review, &played, again);
        for (int grade = 0; grade < MS_GRADES; grade++)
            counts[grade] += review->counts[grade];
        ms_game_free(again);
        discard(&played, review);
    }
    for (int grade = 0; grade < MS_GRADE_UNKNOWN; grade++)
        ck_assert_int_gt(counts[grade], 10);
    ck_assert_int_eq(counts[MS_GRADE_UNKNOWN], 0);
}

/* Digs, in reading order, the safe cells whose row and column are multiples of `spacing`. */
static recording dig_safe_cells(ms_size size, int spacing)
{
    recording played = record(seeded_game(size, false, 1));
    ms_layout *layout;

    play(&played, (ms_move){.action = MS_DIG});
    assert_ok(ms_game_layout(played.game, &layout));
    for (int i = 0; i < ms_size_cells(size); i++) {
        ms_cell cell = ms_size_cell(size, i);

        if (cell.row % spacing == 0 && cell.col % spacing == 0 && !layout->is_mine[i] &&
            !ms_shows_number(ms_game_view(played.game).cells[i]))
            play(&played, (ms_move){.action = MS_DIG, .cell = cell});
    }
    ms_layout_free(layout);
    return played;
}

START_TEST(beyond_the_budget_a_move_is_unknown_unless_a_few_numbers_prove_it)
{
    recording played = dig_safe_cells((ms_size){MS_MAX_SIDE, MS_MAX_SIDE, 13000}, 1);
    ms_review *review = review_of(&played);
    int late_safe_moves = 0;

    ck_assert_int_eq(review->verdict_count, played.count - 1);
    ck_assert_int_gt(review->counts[MS_GRADE_NEEDLESS], 0);
    ck_assert_int_gt(review->counts[MS_GRADE_UNKNOWN], 0);
    for (int i = review->verdict_count / 2; i < review->verdict_count; i++)
        late_safe_moves += review->verdicts[i].grade == MS_GRADE_SAFE;
    ck_assert_int_gt(late_safe_moves, review->verdict_count / 4);
    discard(&played, review);
}

START_TEST(the_budget_covers_an_expert_game_of_nothing_but_guesses)
{
    recording played = dig_safe_cells(ms_difficulty_find("expert")->size, _i);
    ms_review *review = review_of(&played);

    ck_assert_int_gt(review->counts[MS_GRADE_NEEDLESS], 5);
    ck_assert_int_eq(review->counts[MS_GRADE_UNKNOWN], 0);
    discard(&played, review);
}

START_TEST(a_move_that_the_rules_refuse_fails_the_review)
{
    ms_layout *layout = board_layout("*..");
    const ms_move off_the_board = {MS_DIG, .cell = {1, 0}};
    ms_replay replay = {&(ms_setup){.size = layout->size}, layout, &off_the_board, 1, NULL};
    ms_review *review = NULL;

    ck_assert_int_eq(ms_replay_review(&replay, &review), MS_ERR_ROW);
    ck_assert_ptr_null(review);
    ms_layout_free(layout);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("review");
    TCase *tests = suite_add_case(suite, "review");

    tcase_add_test(tests, each_verdict_agrees_with_an_analysis_of_the_board_before_the_move);
    tcase_add_test(tests, beyond_the_budget_a_move_is_unknown_unless_a_few_numbers_prove_it);
    tcase_add_loop_test(tests, the_budget_covers_an_expert_game_of_nothing_but_guesses, 1, 4);
    tcase_add_test(tests, a_move_that_the_rules_refuse_fails_the_review);
    return suite;
}
