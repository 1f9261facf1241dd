/* POST /pause. */
#include "support/fixture.h"

static const reply *pause_game(const test_game *game)
{
    return client_post(user, API "/pause", "gameId=%s", game->id);
}

/* Lets real time pass, as another game's clock measures it. */
static void let_pass(int milliseconds)
{
    test_game other = small_game_in_play();

    wait_for_clock(&other, milliseconds);
}

START_TEST(a_pause_unranks_the_game_and_is_no_move)
{
    test_game game = play_start(user, "difficulty=expert");

    assert_json(play_dig(&game, 8, 8), "{'ranked':true,'version':1}");
    assert_json(pause_game(&game), "{'paused':true,'ranked':false,'status':'playing','version':1}");
    assert_json(client_get(user, API "/state?watchId=%s", game.watch_id), "{'paused':true}");
    assert_contains(play_with(&game, "/pause", "'format':'text'")->body, "paused");

    const reply *resumed = play_flag(&game, 8, 8);
    assert_json(resumed, "{'ranked':false,'version':2}");
    ck_assert_ptr_null(reply_find(resumed, "paused"));
}

START_TEST(the_clock_stands_until_the_next_move_and_after_a_restart)
{
    test_game game = small_game_in_play();

    wait_for_clock(&game, 20);
    int paused_at = reply_int(pause_game(&game), "elapsedMs");
    ck_assert_int_ge(paused_at, 20);
    let_pass(30);
    assert_json(pause_game(&game), "{'paused':true,'elapsedMs':%d}", paused_at);
    daemon_restart(server);
    assert_json(play_state(&game), "{'paused':true,'elapsedMs':%d}", paused_at);

    play_flag(&game, 0, 2);
    wait_for_clock(&game, paused_at + 10);
    int paused_again_at = reply_int(pause_game(&game), "elapsedMs");
    let_pass(30);
    assert_json(play_resign(&game), "{'status':'lost','elapsedMs':%d}", paused_again_at);
    daemon_restart(server);
    assert_json(play_replay(&game), "{'elapsedMs':%d,'moves':[{'atMs':0},{'atMs':%d},{'atMs':%d}]}",
                paused_again_at, paused_at, paused_again_at);
}

START_TEST(watchers_are_told_of_a_pause)
{
    test_game game = small_game_in_play();
    wire *stream = client_watch(user, game.watch_id);

    ck_assert_ptr_null(reply_find(wire_read_event(stream), "paused"));
    pause_game(&game);
    assert_json(wire_read_event(stream), "{'paused':true,'version':1}");
    wire_close(stream);
}

START_TEST(only_the_player_of_a_game_in_play_can_pause_it)
{
    test_game ready = play_start(user, "{" SMALL_LAYOUT "}");
    test_game number = play_start(user, "game=number");
    test_game game = small_game_in_play();

    assert_problem(pause_game(&ready), 409, "not_started", NULL);
    assert_problem(pause_game(&number), 400, "wrong_game", NULL);
    assert_problem(client_post(user, API "/pause", "gameId=%s", game.watch_id), 400, "unknown_game",
                   "gameId");
    assert_problem(play_with(&game, "/pause", "'version':0"), 409, "version_conflict", NULL);
    small_game_win(&game);
    assert_problem(pause_game(&game), 409, "game_over", NULL);
}

Suite *test_suite(void)
{
    return fixture_suite("pause", a_pause_unranks_the_game_and_is_no_move,
                         the_clock_stands_until_the_next_move_and_after_a_restart,
                         watchers_are_told_of_a_pause,
                         only_the_player_of_a_game_in_play_can_pause_it);
}
