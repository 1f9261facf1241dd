/* The errors that belong to no one route, and the order of the checks. */
#include "support/fixture.h"

#include <stdlib.h>

static const reply *ask(const char *method, const char *target)
{
    return client_send(user, &(client_request){.method = method, .target = target});
}

START_TEST(an_unknown_path_is_not_found)
{
    static const char *const paths[] = {
        "/start", "/api", API, API "/", API "/digs", API "/healthz", API "/state/1", "/favicon.ico",
    };

    for (int i = 0; i < LENGTH_OF(paths); i++)
        assert_problem(ask("GET", paths[i]), 404, "not_found", NULL);
    assert_contains(reply_text(ask("POST", "/start"), "detail"), API);
}

START_TEST(a_wrong_method_is_told_the_right_ones)
{
    const reply *dig = ask("GET", API "/dig");
    const reply *records = ask("PUT", API "/records");

    assert_problem(dig, 405, "method_not_allowed", NULL);
    assert_contains(reply_header(dig, "Allow"), "POST");
    assert_lacks(reply_header(dig, "Allow"), "GET");
    assert_contains(reply_text(dig, "detail"), "It takes POST, OPTIONS.");
    assert_problem(records, 405, "method_not_allowed", NULL);
    assert_contains(reply_header(records, "Allow"), "GET");
    assert_contains(reply_header(records, "Allow"), "HEAD");
    assert_contains(reply_header(records, "Allow"), "DELETE");
}

START_TEST(any_id_that_names_no_game_is_an_unknown_game)
{
    static const char *const ids[] = {UNUSED_ID, "your-game-id", UNUSED_ID "0", "1"};

    for (int i = 0; i < LENGTH_OF(ids); i++) {
        assert_problem(client_post(user, API "/hint", "{'gameId':'%s'}", ids[i]), 400,
                       "unknown_game", NULL);
        assert_problem(client_get(user, API "/state?watchId=%s", ids[i]), 400, "unknown_game",
                       NULL);
    }
}

START_TEST(the_route_is_checked_before_the_fields_and_the_fields_before_the_game)
{
    test_game number = play_start(user, "game=number");

    assert_problem(client_post(user, API "/nowhere", "{"), 404, "not_found", NULL);
    assert_problem(client_post(user, API "/state", "{"), 405, "method_not_allowed", NULL);
    assert_problem(client_post(user, API "/dig", "gameId=nonsense&row=0"), 400, "invalid_request",
                   "col");
    assert_problem(client_post(user, API "/moves", "{'gameId':'nonsense','moves':[{}]}"), 400,
                   "invalid_request", NULL);
    assert_problem(play_with(&number, "/dig", "'row':0"), 400, "invalid_request", "col");
}

START_TEST(the_game_is_checked_before_the_cell_and_the_cell_before_any_conflict)
{
    test_game number = play_start(user, "game=number");
    test_game ended = small_game_in_play();

    play_resign(&ended);
    assert_problem(client_post(user, API "/dig", "gameId=" UNUSED_ID "&row=200&col=0"), 400,
                   "unknown_game", NULL);
    assert_problem(play_with(&number, "/dig", "'row':200,'col':0,'version':9"), 400, "wrong_game",
                   NULL);
    assert_problem(play_with(&ended, "/dig", "'row':200,'col':0,'version':9"), 400,
                   "invalid_request", "row");
}

START_TEST(conflicts_come_in_their_order)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_problem(play_with(&game, "/hint", "'version':9"), 409, "version_conflict", NULL);
    assert_problem(play_hint(&game), 409, "not_started", NULL);
    assert_problem(play_with(&game, "/hint", "'explain':true"), 409, "not_started", NULL);
    assert_problem(play_resign(&game), 409, "not_started", NULL);
    play_dig(&game, 0, 0);
    for (int i = 0; i < 3; i++)
        play_hint(&game);
    assert_problem(play_with(&game, "/hint", "'version':9"), 409, "version_conflict", NULL);
    assert_problem(play_with(&game, "/hint", "'explain':true"), 409, "no_hints_left", NULL);
    play_resign(&game);
    assert_problem(play_with(&game, "/hint", "'version':9"), 409, "version_conflict", NULL);
    assert_problem(play_hint(&game), 409, "game_over", NULL);
}

START_TEST(an_ended_game_takes_no_move)
{
    test_game game = small_game_in_play();
    const reply *won = small_game_win(&game);

    assert_problem(play_dig(&game, 0, 2), 409, "game_over", NULL);
    assert_problem(play_flag(&game, 0, 2), 409, "game_over", NULL);
    assert_problem(play_chord(&game, 0, 1), 409, "game_over", NULL);
    assert_problem(play_resign(&game), 409, "game_over", NULL);
    ck_assert(replies_agree(won, play_state(&game), ""));
}

static void assert_retry_after(const reply *answer)
{
    const char *seconds = reply_header(answer, "Retry-After");

    require(seconds && strtol(seconds, NULL, 10) > 0, "no Retry-After with %s", answer->body);
}

START_TEST(the_rate_is_checked_first_of_all)
{
    const client_request forwarded = {.target = "/nowhere",
                                      .headers = LIST("X-Forwarded-For: 192.0.2.1")};
    const reply *answer;

    restart_with("--rate-limit", "1", "--trusted-proxy", "127.0.0.1");
    eventually((answer = client_send(user, &forwarded))->status != 404);
    assert_problem(answer, 429, "rate_limited", NULL);
    assert_retry_after(answer);
}

START_TEST(a_full_server_refuses_a_start_until_a_game_has_ended)
{
    restart_with("--max-games", "2");
    test_game first = small_game_in_play();
    test_game second = small_game_in_play();
    const reply *refused = client_post(user, API "/start", "{}");

    assert_problem(refused, 503, "server_full", NULL);
    assert_retry_after(refused);
    assert_status(play_resign(&second), 200);
    eventually(client_post(user, API "/start", "{}")->status == 200);
    assert_problem(play_state(&second), 400, "unknown_game", NULL);
    assert_json(play_state(&first), "{'status':'playing'}");
}

START_TEST(an_expired_game_is_unknown_but_a_record_keeps_its_game)
{
    test_game kept = play_adopt(user, play_ranked_win(user, "'player':'Ada'"));
    test_game idle = small_game_in_play();

    restart_with("--game-ttl", "1");
    eventually(play_state(&idle)->status != 200);
    assert_problem(play_dig(&idle, 0, 0), 400, "unknown_game", NULL);
    assert_json(play_replay(&kept), "{'status':'won'}");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "errors", an_unknown_path_is_not_found, a_wrong_method_is_told_the_right_ones,
        any_id_that_names_no_game_is_an_unknown_game,
        the_route_is_checked_before_the_fields_and_the_fields_before_the_game,
        the_game_is_checked_before_the_cell_and_the_cell_before_any_conflict,
        conflicts_come_in_their_order, an_ended_game_takes_no_move,
        the_rate_is_checked_first_of_all, a_full_server_refuses_a_start_until_a_game_has_ended,
        an_expired_game_is_unknown_but_a_record_keeps_its_game);
}
