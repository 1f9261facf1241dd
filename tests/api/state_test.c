/* The state's fields, its clock, and what each of the two ids may do and see. */
#include "support/fixture.h"

#include <uuid/uuid.h>

enum {
    WAIT_MS = 30
};

START_TEST(a_move_replies_with_the_whole_state)
{
    test_game game = small_game_in_play();
    const reply *replies[] = {play_flag(&game, 0, 2), NULL};

    replies[1] = play_state(&game);
    for (int i = 0; i < LENGTH_OF(replies); i++) {
        assert_json(replies[i],
                    "{'gameId':'%s','watchId':'%s','game':'minesweeper','player':null,"
                    "'difficulty':'custom','rows':3,'cols':4,'mines':2,'noGuess':false,"
                    "'ranked':false,'status':'playing','version':2,"
                    "'lastMove':{'action':'flag','row':0,'col':2},'minesLeft':1,'opened':6,"
                    "'progress':60,'score':11,'hintsLeft':3,'board':['01F#','02##','01##']}",
                    game.id, game.watch_id);
        ck_assert_int_ge(reply_int(replies[i], "elapsedMs"), 0);
        ck_assert_int_eq(json_object_size(replies[i]->json), 20);
    }
}

START_TEST(progress_is_rounded_down)
{
    test_game game = play_start(user, "{'layout':['*.','..']}");

    assert_json(play_dig(&game, 0, 1), "{'progress':33}");
    assert_json(play_dig(&game, 1, 0), "{'progress':66}");
}

START_TEST(an_ended_game_has_statistics_and_a_message)
{
    test_game game = small_game_in_play();

    wait_for_clock(&game, WAIT_MS);
    play_flag(&game, 0, 2);
    play_dig(&game, 0, 0);
    play_chord(&game, 0, 0);
    const reply *won = small_game_win(&game);

    assert_json(won, "{'score':23,'stats':{'bbbv':5,'bbbvSolved':5,'openings':1,'islands':1,"
                     "'clicks':8}}");
    ck_assert_double_eq_tol(reply_number(won, "stats.efficiency"), 0.625, 1e-3);
    ck_assert_double_eq_tol(reply_number(won, "stats.bbbvPerSecond"),
                            5000.0 / reply_int(won, "elapsedMs"), 1e-2);
    ck_assert(replies_agree(won, play_state(&game), ""));
    ck_assert_str_ne(reply_text(won, "message"), "");
}

START_TEST(a_lost_game_counts_only_what_was_solved)
{
    test_game game = play_start(user, "{'layout':['....*.*.*...']}");

    play_flag(&game, 0, 1);
    play_dig(&game, 0, 0);
    play_dig(&game, 0, 5);
    play_dig(&game, 0, 11);
    wait_for_clock(&game, WAIT_MS);
    const reply *lost = play_dig(&game, 0, 4);

    assert_json(lost, "{'stats':{'bbbv':4,'bbbvSolved':2,'openings':2,'islands':2,'clicks':5}}");
    ck_assert_double_eq_tol(reply_number(lost, "stats.efficiency"), 0.4, 1e-3);
    ck_assert_double_eq_tol(reply_number(lost, "stats.bbbvPerSecond"),
                            2000.0 / reply_int(lost, "elapsedMs"), 1e-2);
}

START_TEST(waiting_before_the_first_dig_adds_no_time)
{
    test_game game = play_start(user, "{'layout':['....*']}");

    play_flag(&game, 0, 4);
    sleep_ms(WAIT_MS);
    assert_json(play_state(&game), "{'status':'ready','elapsedMs':0}");
    assert_json(play_dig(&game, 0, 0),
                "{'status':'won','elapsedMs':0,'stats':{'bbbvPerSecond':null}}");
}

START_TEST(waiting_after_the_end_adds_no_time)
{
    test_game game = small_game_in_play();

    sleep_ms(WAIT_MS);
    int elapsed_ms = reply_int(play_resign(&game), "elapsedMs");

    ck_assert_int_ge(elapsed_ms, WAIT_MS - 1);
    sleep_ms(WAIT_MS);
    assert_json(play_state(&game), "{'elapsedMs':%d}", elapsed_ms);
}

START_TEST(the_clock_runs_on_across_a_restart)
{
    test_game game = small_game_in_play();

    wait_for_clock(&game, WAIT_MS);
    daemon_terminate(server);
    sleep_ms(2 * WAIT_MS);
    daemon_restart(server);
    ck_assert_int_gt(reply_int(play_state(&game), "elapsedMs"), 2 * WAIT_MS);
}

START_TEST(the_player_can_be_named_without_a_move)
{
    test_game game = small_game_in_play();

    assert_json(play_with(&game, "/player", "'player':' Ada '"),
                "{'player':'Ada','version':1,'lastMove':{'action':'dig'}}");
    assert_json(play_resign(&game), "{'player':'Ada'}");
    assert_json(play_with(&game, "/player", "'player':''"), "{'player':null,'version':2}");
    assert_problem(play_with(&game, "/player", "'player':'a\\tb'"), 400, "invalid_request",
                   "player");
    assert_problem(play_with(&game, "/player", "'player':null"), 400, "invalid_request", "player");
}

START_TEST(a_game_takes_a_hundred_names_so_that_its_history_has_an_end)
{
    test_game game = play_start(user, "{'player':'1'}");

    for (int name = 2; name <= 100; name++)
        assert_status(play_with(&game, "/player", "'player':'%d'", name), 200);
    assert_problem(play_with(&game, "/player", "'player':'101'"), 409, "move_limit", NULL);

    daemon_restart(server);
    assert_problem(play_with(&game, "/player", "'player':''"), 409, "move_limit", NULL);
    assert_json(play_with(&game, "/player", "'player':'100'"), "{'player':'100'}");
    assert_json(play_dig(&game, 0, 0), "{'player':'100','version':1}");
}

START_TEST(the_ids_are_uuids_and_the_secret_one_is_random)
{
    test_game one = play_start(user, "{'seed':'same'}");
    test_game other = play_start(user, "{'seed':'same'}");
    uuid_t parsed;

    ck_assert_int_eq(uuid_parse(one.watch_id, parsed), 0);
    ck_assert_int_eq(uuid_parse(one.id, parsed), 0);
    ck_assert_int_eq(uuid_type(parsed), UUID_TYPE_DCE_RANDOM);
    ck_assert_str_ne(one.id, one.watch_id);
    ck_assert_str_ne(one.id, other.id);
    ck_assert_str_ne(one.watch_id, other.watch_id);
}

START_TEST(reading_takes_one_id_of_the_right_kind)
{
    static const char *const routes[] = {API "/state", API "/events", API "/replay"};
    test_game game = small_game_in_play();

    for (int i = 0; i < LENGTH_OF(routes); i++) {
        assert_problem(client_get(user, "%s", routes[i]), 400, "invalid_request", NULL);
        assert_problem(
            client_get(user, "%s?gameId=%s&watchId=%s", routes[i], game.id, game.watch_id), 400,
            "invalid_request", NULL);
        assert_problem(client_get(user, "%s?gameId=%s", routes[i], game.watch_id), 400,
                       "unknown_game", NULL);
        assert_problem(client_get(user, "%s?watchId=%s", routes[i], game.id), 400, "unknown_game",
                       NULL);
    }
}

START_TEST(a_watcher_cannot_change_the_game)
{
    test_game game = small_game_in_play();
    test_game watcher = game;

    memcpy(watcher.id, game.watch_id, PLAY_ID_SIZE);
    const reply *refusals[] = {
        play_dig(&watcher, 0, 2),
        play_flag(&watcher, 0, 2),
        play_chord(&watcher, 0, 1),
        play_hint(&watcher),
        play_resign(&watcher),
        play_with(&watcher, "/moves", "'moves':[{'action':'dig','row':0,'col':2}]"),
        play_with(&watcher, "/player", "'player':'Eve'"),
        play_with(&watcher, "/analyze", "'lang':'en'"),
    };

    for (int i = 0; i < LENGTH_OF(refusals); i++)
        assert_problem(refusals[i], 400, "unknown_game", NULL);
    assert_problem(client_post(user, API "/resign", "watchId=%s", game.watch_id), 400,
                   "invalid_request", NULL);
    assert_json(play_state(&game), "{'version':1,'player':null,'status':'playing'}");
}

START_TEST(a_watcher_never_sees_the_game_id)
{
    static const char *const reads[] = {
        API "/state?format=json",   API "/state?format=text", API "/replay?format=json",
        API "/replay?format=rawvf", API "/replay?format=mbf",
    };
    const reply *won = play_ranked_win(user, "'player':'Ada'");
    test_game game = play_adopt(user, won);

    for (int i = 0; i < LENGTH_OF(reads); i++) {
        const reply *seen = client_get(user, "%s&watchId=%s", reads[i], game.watch_id);
        const char *file_name = reply_header(seen, "Content-Disposition");

        assert_status(seen, 200);
        ck_assert_ptr_null(memmem(seen->body, seen->size, game.id, strlen(game.id)));
        assert_lacks(seen->body, "gameId");
        assert_lacks(file_name ? file_name : "", game.id);
    }
    assert_lacks(client_get(user, API "/records?noGuess=true")->body, game.id);
    assert_lacks(client_get(user, API "/records?noGuess=true&format=text")->body, game.id);
}

START_TEST(no_log_line_or_metric_shows_a_game_id)
{
    restart_with("--access-log", "--log-level", "debug");
    test_game game = small_game_in_play();

    play_state(&game);
    client_get(user, API "/state/%s", game.id);
    client_get(user, API "/state?%s", game.id);
    client_get(user, API "/state?watchId=%s", game.id);
    play_resign(&game);
    assert_lacks(client_get(user, "/metrics")->body, game.id);
    daemon_terminate(server);
    assert_contains(daemon_log(server), API "/resign");
    assert_lacks(daemon_log(server), game.id);
}

/* The state without the fields that differ between any two games. */
static json_t *anonymous(const reply *state)
{
    json_object_del(state->json, "gameId");
    json_object_del(state->json, "watchId");
    json_object_del(state->json, "elapsedMs");
    return state->json;
}

START_TEST(games_that_differ_only_in_hidden_cells_look_the_same)
{
    test_game one = play_start(user, "{'layout':['..**....']}");
    test_game other = play_start(user, "{'layout':['..*..*..']}");

    ck_assert(json_equal(anonymous(play_state(&one)), anonymous(play_state(&other))));
    ck_assert(json_equal(anonymous(play_dig(&one, 0, 0)), anonymous(play_dig(&other, 0, 0))));
    ck_assert(json_equal(anonymous(play_flag(&one, 0, 3)), anonymous(play_flag(&other, 0, 3))));

    const reply *analysis = play_with(&one, "/analyze", "'lang':'en'");
    assert_status(analysis, 200);
    ck_assert(replies_agree(analysis, play_with(&other, "/analyze", "'lang':'en'"), ""));
    assert_problem(play_replay(&one), 409, "game_in_progress", NULL);
    assert_problem(client_get(user, API "/replay?watchId=%s&format=mbf", one.watch_id), 409,
                   "game_in_progress", NULL);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "state", a_move_replies_with_the_whole_state, progress_is_rounded_down,
        an_ended_game_has_statistics_and_a_message, a_lost_game_counts_only_what_was_solved,
        waiting_before_the_first_dig_adds_no_time, waiting_after_the_end_adds_no_time,
        the_clock_runs_on_across_a_restart, the_player_can_be_named_without_a_move,
        a_game_takes_a_hundred_names_so_that_its_history_has_an_end,
        the_ids_are_uuids_and_the_secret_one_is_random, reading_takes_one_id_of_the_right_kind,
        a_watcher_cannot_change_the_game, a_watcher_never_sees_the_game_id,
        no_log_line_or_metric_shows_a_game_id,
        games_that_differ_only_in_hidden_cells_look_the_same);
}
