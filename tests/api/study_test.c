/* What a player studies a finished game with: its clicks, its board analysed, and plain text. */
#include "support/fixture.h"

#include <stdlib.h>

START_TEST(useful_clicks_are_those_that_changed_the_board)
{
    test_game game = small_game_in_play();

    play_dig(&game, 0, 0);
    play_chord(&game, 0, 1);
    play_flag(&game, 0, 0);
    play_mark(&game, 0, 2, "question");
    play_mark(&game, 0, 2, "question");
    play_hint(&game);
    assert_json(play_resign(&game), "{'stats':{'clicks':7,'usefulClicks':3,'flagless':true}}");
}

START_TEST(a_game_is_flagless_unless_the_player_ever_set_a_flag)
{
    test_game flagless = small_game_in_play();
    test_game flagged = small_game_in_play();

    assert_json(small_game_win(&flagless), "{'stats':{'flagless':true}}");
    play_flag(&flagged, 0, 2);
    play_mark(&flagged, 0, 2, "none");
    small_game_win(&flagged);
    daemon_restart(server);
    assert_json(play_state(&flagged), "{'stats':{'usefulClicks':7,'flagless':false}}");
}

START_TEST(a_lost_games_board_is_analysed_as_it_stood_before_the_loss)
{
    test_game game = small_game_in_play();

    play_flag(&game, 0, 3);
    const reply *lost = play_dig(&game, 0, 2);
    char *board = allocated(json_dumps(reply_find(lost, "board"), 0));

    assert_json(lost, "{'board':['01X!','02##','01*#']}");

    const reply *after = client_post(user, API "/analyze", "{'board':%s,'mines':3}", board);
    assert_status(after, 200);
    ck_assert_str_eq(
        after->body,
        client_post(user, API "/analyze", "{'board':['01##','02##','01##'],'mines':3}")->body);
    free(board);
}

static const reply *ask_about(int row, int col)
{
    return client_post(user, API "/analyze", "{'board':['1#1###'],'mines':2,'row':%d,'col':%d}",
                       row, col);
}

START_TEST(an_analysis_proves_the_cell_that_it_is_asked_about)
{
    assert_json(ask_about(0, 3),
                "{'proof':{'reason':'single','because':[{'row':0,'col':0},{'row':0,'col':2}]}}");
    assert_json(ask_about(0, 0), "{'proof':{'reason':'guess','because':[]}}");
    assert_json(ask_about(0, 1), "{'proof':{'reason':'guess','because':[]}}");
    assert_json(ask_about(0, 4), "{'proof':{'reason':'guess','because':[]}}");
    assert_problem(ask_about(0, 6), 400, "invalid_request", "col");
    assert_problem(ask_about(1, 0), 400, "invalid_request", "row");
    assert_problem(client_post(user, API "/analyze", "{'board':['1#'],'mines':1,'row':0}"), 400,
                   "invalid_request", "col");

    test_game game = small_game_in_play();
    assert_problem(play_with(&game, "/analyze", "'row':1,'col':2"), 400, "invalid_request", "row");
}

START_TEST(an_analysis_can_be_text)
{
    const reply *text = client_post(user, API "/analyze?format=text",
                                    "{'board':['1#1####'],'mines':2,'row':0,'col':3}");
    test_game game = small_game_in_play();

    assert_header(text, "Content-Type", "text/plain; charset=utf-8");
    ck_assert_str_eq(text->body, "       0   1   2   3   4   5   6\n"
                                 "   +----------------------------\n"
                                 "  0|   1   *   1  0% 33% 33% 33%\n\n"
                                 "safe (0, 3)\n"
                                 "certainMines (0, 1)\n"
                                 "best (0, 3)  mineProbability 0\n"
                                 "proof  reason single  because (0, 0) (0, 2)\n");
    assert_contains(play_with(&game, "/analyze", "'format':'text'")->body,
                    "certainMines (0, 2) (2, 2)\n");
}

START_TEST(the_difficulties_are_text_only_when_format_says_so)
{
    const client_request accepting_text = {.target = API "/difficulties",
                                           .headers = LIST("Accept: text/plain")};

    assert_contains(client_get(user, API "/difficulties?format=text")->body,
                    "\nexpert      16    30     99\n");
    ck_assert_int_eq(reply_length(client_send(user, &accepting_text), "difficulties"), 4);
}

Suite *test_suite(void)
{
    return fixture_suite("study", useful_clicks_are_those_that_changed_the_board,
                         a_game_is_flagless_unless_the_player_ever_set_a_flag,
                         a_lost_games_board_is_analysed_as_it_stood_before_the_loss,
                         an_analysis_proves_the_cell_that_it_is_asked_about,
                         an_analysis_can_be_text,
                         the_difficulties_are_text_only_when_format_says_so);
}
