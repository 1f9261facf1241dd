/* Starts with a wrong clock. `make check-postgres` runs these too, on the database's clock. */
#include "support/challenge.h"
#include "support/fixture.h"
#include "support/metric.h"
#include "support/stored.h"
#include "support/wrong_clock.h"

enum {
    /* Far enough that the clock has not caught up by the end of a slow restart. */
    STEP_S = 60,
};

START_TEST(a_start_eight_days_ahead_warns_and_removes_nothing_yet)
{
    test_game game = small_game_in_play();
    test_game ended = small_game_in_play();

    play_resign(&ended);
    restart_with_clock(8 * DAY_S);
    assert_contains(daemon_log(server), "the last move was over a day ago");
    assert_contains(daemon_log(server), "expiryWaitsSeconds=300");

    test_game timer = small_game_in_play();
    wait_for_clock(&timer, 1000);
    ck_assert_int_eq(metric_read(user, "store_removals_total{cause=\"expired\"}"), 0);
    restart_with_clock(0);
    assert_json(play_state(&game), "{'status':'playing'}");
    assert_json(play_state(&ended), "{'status':'lost'}");
}

START_TEST(a_start_eight_days_ahead_ends_no_attempt_by_itself)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'seconds':3600");
    test_game attempt = challenge_attempt(user, &held);

    restart_with_clock(8 * DAY_S);
    test_game timer = small_game_in_play();
    wait_for_clock(&timer, 1000);
    restart_with_clock(0);
    assert_json(play_state(&attempt), "{'status':'playing'}");
}

START_TEST(a_start_a_year_ahead_replaces_only_accounts_that_were_idle_before_it)
{
    restart_with("--max-accounts", "2");
    member_join(user, "'name':'Idle'");
    member_join(user, "'name':'Ada'");
    member_game_in_play(user);
    stored_run("UPDATE accounts SET used_ms = 1 WHERE name = 'Idle'");
    client_authorize(user, NULL);

    restart_with_clock(365 * DAY_S);
    assert_status(client_post(user, API "/accounts", "name=Bo"), 200);
    assert_problem(client_post(user, API "/accounts", "name=Cy"), 503, "server_full", NULL);
    assert_status(client_get(user, API "/account?name=Ada"), 200);
}

START_TEST(a_start_eight_days_ahead_removes_no_open_challenge_for_room)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'seconds':3600");

    small_game_in_play();
    stored_add_ballast(1 << 20);
    restart_with("--max-db-mb", "2");
    restart_with_clock(8 * DAY_S);
    test_game timer = small_game_in_play();
    wait_for_clock(&timer, 1000);
    restart_with_clock(0);
    assert_json(challenge_read(user, &held), "{'status':'open'}");
}

START_TEST(a_sealed_attempt_that_is_kept_does_not_take_the_time_of_a_clock_ahead)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'seconds':86400");
    test_game attempt = challenge_attempt(user, &held);

    play_resign(&attempt);
    restart_with_clock(3600);
    small_game_in_play(); /* the last move, by when the attempt is due to expire */
    server->options.args = LIST("--game-ttl", "600");
    restart_with_clock(8 * DAY_S);
    eventually(stored_run("SELECT count(*) FROM games JOIN plays ON game = id"
                          " WHERE active_ms > started_ms + 1800000") == 1);
    server->options.args = NULL;
    restart_with_clock(3600 + STEP_S);
    assert_lacks(daemon_log(server), "the clock is behind");
}

START_TEST(a_daily_that_was_dealt_by_a_clock_ahead_is_hidden_until_its_day)
{
    member_join(user, "'name':'Ada'");
    restart_with_clock(8 * DAY_S);
    test_challenge future = challenge_of(challenge_read(user, THE_DAILY));

    restart_with_clock(0);
    assert_problem(challenge_read(user, &future), 400, "unknown_challenge", "challengeId");
    assert_problem(challenge_post(user, "/start", &future), 400, "unknown_challenge",
                   "challengeId");
}

START_TEST(within_a_day_expiry_is_prompt_and_is_logged)
{
    for (int i = 0; i < 3; i++)
        small_game_in_play();
    server->options.args = LIST("--game-ttl", "3600");
    restart_with_clock(DAY_S / 2);
    eventually(strstr(daemon_log(server), "msg=\"removed games\" expired=3 "));
    assert_lacks(daemon_log(server), "level=warn");
    server->options.args = NULL;
}

START_TEST(a_clock_set_back_sets_no_record_however_long_the_player_waits)
{
    test_game game = member_game_in_play(user);

    restart_with_clock(-STEP_S);
    assert_contains(daemon_log(server), "the clock is behind the last move");

    /* The true clock is one that has caught up, and the unranking outlasts a restart. */
    restart_with_clock(0);
    assert_json(play_to_end(&game), "{'status':'won','ranked':false}");
    assert_json(client_get(user, API "/records?" MEMBER_GAME), "{'total':0}");
}

START_TEST(games_begun_after_the_step_are_ranked)
{
    member_game_in_play(user);
    restart_with_clock(-DAY_S);
    play_ranked_win(user, "'player':'Ada'");
    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':1}");
}

START_TEST(an_ordinary_restart_unranks_nothing)
{
    test_game game = member_game_in_play(user);

    restart_with_clock(0);
    assert_lacks(daemon_log(server), "level=warn");
    assert_json(play_to_end(&game), "{'status':'won','ranked':true}");
}

Suite *test_suite(void)
{
    return fixture_suite("clock", a_start_eight_days_ahead_warns_and_removes_nothing_yet,
                         a_start_eight_days_ahead_ends_no_attempt_by_itself,
                         a_start_a_year_ahead_replaces_only_accounts_that_were_idle_before_it,
                         a_start_eight_days_ahead_removes_no_open_challenge_for_room,
                         a_sealed_attempt_that_is_kept_does_not_take_the_time_of_a_clock_ahead,
                         a_daily_that_was_dealt_by_a_clock_ahead_is_hidden_until_its_day,
                         within_a_day_expiry_is_prompt_and_is_logged,
                         a_clock_set_back_sets_no_record_however_long_the_player_waits,
                         games_begun_after_the_step_are_ranked,
                         an_ordinary_restart_unranks_nothing);
}
