/* What each move does to the board, and the faults that Minesweepers are known for. */
#include "support/fixture.h"

START_TEST(a_dig_opens_one_number_or_floods_from_a_zero)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_json(play_dig(&game, 1, 3), "{'status':'playing','board':['####','###2','####']}");
    assert_json(play_dig(&game, 2, 0), "{'board':['01##','02#2','01##'],'opened':7}");
}

START_TEST(the_flood_leaves_a_flag_alone_and_a_chord_on_a_zero_resumes_it)
{
    test_game game = play_start(user, "{'layout':['....*']}");

    play_flag(&game, 0, 1);
    assert_json(play_dig(&game, 0, 0), "{'board':['0F###'],'status':'playing','minesLeft':0}");
    play_mark(&game, 0, 1, "none");
    assert_json(play_chord(&game, 0, 0), "{'status':'won','board':['0001F']}");
}

START_TEST(the_flood_opens_question_marks)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    play_mark(&game, 2, 1, "question");
    assert_json(play_dig(&game, 0, 0), "{'board':['01##','02##','01##']}");
}

START_TEST(the_largest_board_floods_in_one_move)
{
    test_game game = play_start(user, "{'rows':255,'cols':255,'mines':1,'seed':'flood'}");

    assert_json(play_dig(&game, 127, 127), "{'status':'won','opened':65024,'progress':100}");
}

START_TEST(a_dig_does_nothing_to_a_flag_or_an_opened_cell_but_opens_a_question_mark)
{
    test_game game = small_game_in_play();

    play_flag(&game, 0, 2);
    play_mark(&game, 1, 2, "question");
    assert_json(play_dig(&game, 0, 2), "{'version':4,'board':['01F#','02?#','01##']}");
    assert_json(play_dig(&game, 0, 1), "{'version':5,'board':['01F#','02?#','01##'],'score':11}");
    assert_json(play_dig(&game, 1, 2), "{'version':6,'board':['01F#','022#','01##']}");
}

START_TEST(a_first_dig_on_a_flag_starts_nothing)
{
    test_game game = play_start(user, "{'rows':3,'cols':3,'mines':8}");

    play_flag(&game, 0, 0);
    assert_json(play_dig(&game, 0, 0), "{'status':'ready','version':2}");
    assert_json(play_chord(&game, 1, 1), "{'status':'ready','version':3}");
    assert_json(play_dig(&game, 2, 2), "{'status':'won'}");
}

START_TEST(a_flag_cycles_or_is_set)
{
    test_game game = play_start(user, "{'layout':['*.']}");

    assert_json(play_flag(&game, 0, 1), "{'board':['#F'],'minesLeft':0,'status':'ready'}");
    assert_json(play_flag(&game, 0, 1), "{'board':['#?'],'minesLeft':1}");
    assert_json(play_flag(&game, 0, 1), "{'board':['##'],'minesLeft':1}");
    assert_json(play_mark(&game, 0, 1, "question"), "{'board':['#?']}");
    assert_json(play_mark(&game, 0, 1, "flag"), "{'board':['#F'],'minesLeft':0}");
    assert_json(play_mark(&game, 0, 1, "flag"), "{'board':['#F'],'minesLeft':0}");
    assert_json(play_mark(&game, 0, 1, "none"), "{'board':['##'],'minesLeft':1,'version':7}");
    assert_problem(play_mark(&game, 0, 1, "mine"), 400, "invalid_request", "mark");
}

START_TEST(an_opened_cell_takes_no_flag)
{
    test_game game = small_game_in_play();

    assert_json(play_flag(&game, 0, 1), "{'board':['01##','02##','01##'],'minesLeft':2}");
}

START_TEST(flags_may_outnumber_the_mines)
{
    test_game game = play_start(user, "{'difficulty':'easy'}");

    for (int i = 0; i < 11; i++)
        play_flag(&game, i / 9, i % 9);
    assert_json(play_state(&game), "{'minesLeft':-1}");
}

START_TEST(a_flag_survives_the_first_dig)
{
    test_game game = play_start(user, "{'difficulty':'easy'}");

    play_flag(&game, 4, 5);
    const reply *dug = play_dig(&game, 4, 4);

    assert_json(dug, "{'status':'playing','minesLeft':9}");
    ck_assert_int_eq(play_cell(dug, 4, 5), 'F');
}

START_TEST(a_chord_needs_exactly_its_number_of_flags)
{
    test_game game = play_start(user, "{'layout':['*..','...']}");

    play_dig(&game, 1, 1);
    assert_json(play_chord(&game, 1, 1), "{'board':['###','#1#']}");
    play_mark(&game, 0, 0, "question");
    assert_json(play_chord(&game, 1, 1), "{'board':['?##','#1#']}");
    play_mark(&game, 0, 0, "flag");
    play_mark(&game, 0, 1, "flag");
    assert_json(play_chord(&game, 1, 1), "{'board':['FF#','#1#']}");
    assert_json(play_chord(&game, 1, 2), "{'board':['FF#','#1#']}");
    play_mark(&game, 0, 1, "question");
    assert_json(play_chord(&game, 1, 1), "{'status':'won','board':['F10','110']}");
}

START_TEST(a_chord_on_a_wrong_flag_loses_but_opens_the_safe_cells)
{
    test_game game = play_start(user, "{'layout':['*..','...']}");

    play_dig(&game, 1, 1);
    play_flag(&game, 0, 2);
    assert_json(play_chord(&game, 1, 1),
                "{'status':'lost','board':['X1!','110'],'minesLeft':0,'opened':4}");
}

START_TEST(a_loss_shows_the_mine_hit_the_others_and_the_wrong_flags)
{
    test_game game = play_start(user, "{'layout':['****...']}");

    play_flag(&game, 0, 1);
    play_mark(&game, 0, 2, "question");
    play_flag(&game, 0, 4);
    play_mark(&game, 0, 5, "question");
    assert_json(play_dig(&game, 0, 0), "{'status':'lost','board':['XF**!?#'],'minesLeft':2}");
}

START_TEST(only_opening_every_safe_cell_wins)
{
    test_game game = small_game_in_play();

    play_flag(&game, 0, 2);
    assert_json(play_flag(&game, 2, 2), "{'status':'playing','minesLeft':0}");
    play_mark(&game, 2, 2, "question");
    assert_json(small_game_win(&game), "{'minesLeft':0,'opened':10,'progress':100}");
}

START_TEST(resigning_loses_and_shows_the_mines)
{
    test_game game = small_game_in_play();

    assert_json(play_resign(&game),
                "{'status':'lost','version':2,'board':['01*#','02##','01*#'],"
                "'lastMove':{'action':'resign','row':null,'col':null},'stats':{'clicks':1}}");
}

START_TEST(rows_and_columns_are_not_mixed_up)
{
    test_game game = play_start(user, "{'rows':16,'cols':10,'mines':60}");

    assert_problem(play_dig(&game, 0, 15), 400, "invalid_request", "col");
    assert_problem(play_flag(&game, 0, 10), 400, "invalid_request", "col");
    assert_problem(play_chord(&game, 16, 0), 400, "invalid_request", "row");
    ck_assert_int_eq(play_cell(play_dig(&game, 15, 0), 15, 0), '0');
}

START_TEST(a_hint_takes_20_points_and_opens_a_safe_cell)
{
    test_game game = play_start(user, "{'layout':['........................*.*.']}");

    assert_json(play_dig(&game, 0, 0), "{'score':25}");
    play_flag(&game, 0, 27);
    const reply *hinted = play_hint(&game);

    assert_json(hinted, "{'hint':{'row':0,'col':25},'score':9,'hintsLeft':2,'version':3,"
                        "'lastMove':{'action':'hint','row':0,'col':25}}");
    ck_assert_str_ne(reply_text(hinted, "message"), "");
    ck_assert_ptr_null(reply_find(hinted, "hint.reason"));
    assert_json(play_hint(&game), "{'hint':{'row':0,'col':27},'score':2,'status':'won'}");
}

START_TEST(a_game_has_three_hints)
{
    test_game game = small_game_in_play();

    assert_json(play_hint(&game), "{'hintsLeft':2,'opened':7}");
    assert_json(play_hint(&game), "{'hintsLeft':1,'opened':8}");
    assert_json(play_hint(&game), "{'hintsLeft':0,'opened':9,'status':'playing'}");
    assert_problem(play_hint(&game), 409, "no_hints_left", NULL);
    assert_json(play_state(&game), "{'version':4,'opened':9}");
}

START_TEST(a_hint_may_fall_on_any_safe_cell)
{
    bool seen[3][4] = {0};

    for (int tries = 0; !(seen[1][2] && seen[0][3] && seen[1][3] && seen[2][3]); tries++) {
        test_game game = small_game_in_play();
        const reply *hinted = play_hint(&game);

        require(tries < 200, "some cell is never hinted");
        seen[reply_int(hinted, "hint.row")][reply_int(hinted, "hint.col")] = true;
    }
    ck_assert(!seen[0][2] && !seen[2][2]);
}

Suite *test_suite(void)
{
    return fixture_suite("rules", a_dig_opens_one_number_or_floods_from_a_zero,
                         the_flood_leaves_a_flag_alone_and_a_chord_on_a_zero_resumes_it,
                         the_flood_opens_question_marks, the_largest_board_floods_in_one_move,
                         a_dig_does_nothing_to_a_flag_or_an_opened_cell_but_opens_a_question_mark,
                         a_first_dig_on_a_flag_starts_nothing, a_flag_cycles_or_is_set,
                         an_opened_cell_takes_no_flag, flags_may_outnumber_the_mines,
                         a_flag_survives_the_first_dig, a_chord_needs_exactly_its_number_of_flags,
                         a_chord_on_a_wrong_flag_loses_but_opens_the_safe_cells,
                         a_loss_shows_the_mine_hit_the_others_and_the_wrong_flags,
                         only_opening_every_safe_cell_wins, resigning_loses_and_shows_the_mines,
                         rows_and_columns_are_not_mixed_up,
                         a_hint_takes_20_points_and_opens_a_safe_cell, a_game_has_three_hints,
                         a_hint_may_fall_on_any_safe_cell);
}
