/* GET /review, and POST /start with `from`. */
#include "support/fixture.h"

/*
 * A dig at column 0 proves a mine in column 1. Once column 2 is open, column 3 is safe:
 *
 *     1 * 1 1 * 1 0 1 * 1
 */
#define STRIP "{'layout':['.*..*...*.']}"

static const reply *review(const test_game *game)
{
    return client_get(user, API "/review?gameId=%s", game->id);
}

static const reply *start_from(const char *id, const char *fields)
{
    return client_post(user, API "/start", "from=%s&%s", id, fields);
}

/* A guess, a needless one, a flag, a dig that does nothing, a safe dig and a blunder. */
static test_game careless_game(void)
{
    test_game game = play_start(user, STRIP);

    play_dig(&game, 0, 0);
    play_dig(&game, 0, 2);
    play_dig(&game, 0, 9);
    play_flag(&game, 0, 8);
    play_dig(&game, 0, 8);
    play_dig(&game, 0, 3);
    play_dig(&game, 0, 4);
    return game;
}

START_TEST(each_dig_after_the_first_is_graded_by_what_could_be_known)
{
    test_game game = careless_game();
    const reply *graded = review(&game);

    assert_json(
        graded,
        "{'moves':[{'version':2,'action':'dig','row':0,'col':2,'grade':'forced','risk':0.25,"
        "'leastRisk':0.25,'hitMine':false},"
        "{'version':3,'grade':'needless','leastRisk':0,'better':{'row':0,'col':3},"
        "'reason':'single','because':[{'row':0,'col':0},{'row':0,'col':2}]},"
        "{'version':6,'grade':'safe','risk':0,'leastRisk':0},"
        "{'version':7,'grade':'blunder','risk':1,'hitMine':true,'better':{'col':5},"
        "'reason':'count'}],"
        "'counts':{'safe':1,'forced':1,'needless':1,'blunder':1,'unknown':0}}");
    ck_assert_double_eq_tol(reply_number(graded, "moves.1.risk"), 1.0 / 3, 1e-12);
    ck_assert_double_eq_tol(reply_number(graded, "luck"), 0.5, 1e-12);
    ck_assert_ptr_null(reply_find(graded, "moves.0.better"));
    ck_assert_str_eq(client_get(user, API "/review?watchId=%s", game.watch_id)->body, graded->body);
}

START_TEST(a_chord_is_as_risky_as_its_worst_cell_and_a_flag_hides_no_safe_cell)
{
    test_game game = play_start(user, STRIP);

    play_dig(&game, 0, 0);
    play_dig(&game, 0, 2);
    play_flag(&game, 0, 3);
    play_chord(&game, 0, 2);
    assert_json(review(&game),
                "{'moves':[{},{'version':4,'action':'chord','col':2,'grade':'blunder',"
                "'risk':1,'leastRisk':0,'better':{'row':0,'col':3}}],'luck':0.75}");
}

START_TEST(a_no_guess_game_won_by_logic_took_no_luck)
{
    test_game game = play_start(user, "difficulty=expert&noGuess=true");

    play_to_end(&game);
    assert_json(review(&game),
                "{'counts':{'forced':0,'needless':0,'blunder':0,'unknown':0},'luck':1}");
}

START_TEST(a_move_beyond_the_budget_has_no_figures)
{
    buffer moves = {0};
    buffer layout = {0};

    /* Mines that are never in an odd row and an odd column at once, and digs that always are. */
    for (int i = 0; i < 80 * 80; i++) {
        bool is_dug = i / 80 % 2 == 1 && i % 2 == 1;

        buffer_add_text(&layout, i == 0 ? "\"" : i % 80 == 0 ? "\",\"" : "");
        buffer_add_char(&layout, !is_dug && i * 7 % 11 < 5 ? '*' : '.');
        if (is_dug)
            buffer_add_format(&moves, ",{\"action\":\"dig\",\"row\":%d,\"col\":%d}", i / 80,
                              i % 80);
    }
    test_game game = play_start(user, "{'layout':[%s']}", buffer_text(&layout));
    assert_json(play_with(&game, "/moves", "'moves':[%s]", buffer_text(&moves) + 1),
                "{'applied':1600}");
    play_resign(&game);

    const reply *graded = review(&game);
    const reply last = {.status = 200, .body = "", .json = reply_find(graded, "moves.1598")};
    assert_json(&last, "{'grade':'unknown','risk':null,'leastRisk':null}");
    ck_assert_int_gt(reply_int(graded, "counts.unknown"), 0);
    buffer_free(&moves);
    buffer_free(&layout);
}

START_TEST(a_review_and_a_replay_can_be_text)
{
    test_game game = careless_game();
    const reply *text = client_get(user, API "/review?gameId=%s&format=text", game.id);

    assert_header(text, "Content-Type", "text/plain; charset=utf-8");
    assert_contains(text->body, "safe 1  forced 1  needless 1  blunder 1  unknown 0  luck 50%\n"
                                "version 2  dig (0, 2)  forced  risk 25%  leastRisk 25%\n"
                                "version 3  dig (0, 9)  needless  risk 33.3%  leastRisk 0%\n"
                                "  better (0, 3)  reason single  because (0, 0) (0, 2)\n");

    text = client_get(user, API "/replay?watchId=%s&format=text", game.watch_id);
    assert_contains(text->body, "1 * 1 1 X # # # F 1\n");
    assert_contains(text->body, "1  flag (0, 8)  mark flag\n");
    assert_lacks(text->body, game.id);
}

START_TEST(as_text_only_what_is_certain_is_100_percent)
{
    buffer layout = {0};

    /* One mine is beside the first dig. The other is among 64,000 cells, of which one is dug. */
    for (int row = 0; row < 255; row++) {
        buffer_add_text(&layout, row == 0 ? "\"" : ",\"");
        for (int col = 0; col < 255; col++)
            buffer_add_char(&layout, row == col && (row == 1 || row == 9) ? '*' : '.');
        buffer_add_char(&layout, '"');
    }
    test_game game = play_start(user, "{'layout':[%s]}", buffer_text(&layout));

    play_dig(&game, 0, 0);
    play_dig(&game, 8, 8);
    play_resign(&game);
    assert_contains(client_get(user, API "/review?gameId=%s&format=text", game.id)->body,
                    "luck 99.9%\n");
    buffer_free(&layout);
}

START_TEST(only_an_ended_game_of_minesweeper_is_reviewed_or_tried_again)
{
    test_game game = small_game_in_play();
    test_game number = play_start(user, "game=number");

    assert_problem(review(&game), 409, "game_in_progress", NULL);
    assert_problem(start_from(game.id, ""), 409, "game_in_progress", NULL);
    assert_problem(start_from(game.watch_id, "atVersion=0"), 409, "game_in_progress", NULL);
    assert_problem(review(&number), 400, "wrong_game", "gameId");
    assert_problem(start_from(number.id, ""), 400, "wrong_game", "from");
    assert_problem(client_get(user, API "/review?watchId=" UNUSED_ID), 400, "unknown_game", NULL);
    assert_problem(start_from(UNUSED_ID, ""), 400, "unknown_game", "from");
    assert_problem(start_from("last", ""), 400, "unknown_game", "from");
}

START_TEST(a_game_is_tried_again_from_its_opening_by_either_id)
{
    test_game game = play_start(user, "difficulty=expert&noGuess=true&player=Ada");

    play_flag(&game, 0, 0);
    const reply *opened = play_dig(&game, 8, 8);
    play_hint(&game);
    play_resign(&game);

    const reply *again = start_from(game.watch_id, "");
    assert_json(again, "{'difficulty':'expert','noGuess':true,'ranked':false,'status':'playing',"
                       "'version':2,'hintsLeft':3,'player':null}");
    ck_assert(replies_agree(again, opened, "board"));
    assert_contains(reply_text(again, "message"), "again");
    assert_lacks(again->body, game.id);
    assert_json(start_from(game.id, "atVersion=3&player=Bo"), "{'hintsLeft':2,'player':'Bo'}");
    assert_json(start_from(game.id, "atVersion=1"), "{'status':'ready','noGuess':false}");

    test_game second = play_adopt(user, again);
    play_resign(&second);
    ck_assert(replies_agree(play_replay(&second), play_replay(&game), "layout"));
    assert_json(play_state(&game), "{'status':'lost','version':4}");
}

START_TEST(a_mine_is_undone_on_a_new_clock_with_the_earlier_moves_in_the_replay)
{
    test_game game = small_game_in_play();

    wait_for_clock(&game, 20);
    play_flag(&game, 0, 2);
    play_dig(&game, 2, 2);
    test_game undone = play_adopt(user, start_from(game.id, "atVersion=2"));

    daemon_restart(server);
    assert_json(play_state(&undone), "{'version':2,'board':['01F#','02##','01##']}");
    assert_json(small_game_win(&undone), "{'status':'won','ranked':false}");
    assert_json(play_replay(&undone), "{'moves':[{'action':'dig','atMs':0},"
                                      "{'action':'flag','atMs':0},{},{},{},{}]}");
}

START_TEST(a_game_that_ended_on_its_first_dig_is_tried_again_from_before_it)
{
    test_game lost = play_start(user, "{'layout':['*..']}");
    test_game won = play_start(user, "{'layout':['*..']}");

    play_dig(&lost, 0, 0);
    play_dig(&won, 0, 2);
    assert_json(start_from(lost.id, ""), "{'status':'ready','version':0}");
    assert_problem(start_from(won.id, ""), 400, "invalid_request", "atVersion");
    assert_json(start_from(won.id, "atVersion=0"), "{'status':'ready','version':0}");
}

START_TEST(from_takes_no_other_setting_and_no_version_past_the_end)
{
    test_game game = careless_game();
    const reply *too_late = start_from(game.id, "atVersion=7");

    assert_problem(too_late, 400, "invalid_request", "atVersion");
    assert_contains(reply_text(too_late, "detail"), "from 0 to 6");
    assert_problem(start_from(game.id, "atVersion=99"), 400, "invalid_request", "atVersion");
    assert_problem(start_from(game.id, "atVersion=-1"), 400, "invalid_request", "atVersion");
    assert_problem(start_from(game.id, "difficulty=easy"), 400, "invalid_request", "difficulty");
    assert_problem(start_from(game.id, "seed=1"), 400, "invalid_request", "seed");
    assert_problem(start_from(game.id, "game=number"), 400, "invalid_request", "from");
    assert_problem(client_post(user, API "/start", "atVersion=1"), 400, "invalid_request", "from");
}

Suite *test_suite(void)
{
    return fixture_suite("review", each_dig_after_the_first_is_graded_by_what_could_be_known,
                         a_chord_is_as_risky_as_its_worst_cell_and_a_flag_hides_no_safe_cell,
                         a_no_guess_game_won_by_logic_took_no_luck,
                         a_move_beyond_the_budget_has_no_figures, a_review_and_a_replay_can_be_text,
                         as_text_only_what_is_certain_is_100_percent,
                         only_an_ended_game_of_minesweeper_is_reviewed_or_tried_again,
                         a_game_is_tried_again_from_its_opening_by_either_id,
                         a_mine_is_undone_on_a_new_clock_with_the_earlier_moves_in_the_replay,
                         a_game_that_ended_on_its_first_dig_is_tried_again_from_before_it,
                         from_takes_no_other_setting_and_no_version_past_the_end);
}
