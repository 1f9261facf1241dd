/* Challenges through midnights, crashes and crowds. `make check-postgres` runs these too. */
#include "support/challenge.h"
#include "support/fixture.h"
#include "support/metric.h"
#include "support/stored.h"
#include "support/wrong_clock.h"

/* The daily that restart_before_midnight() finds open. */
#define LAST_OF_JANUARY (&(test_challenge){"daily-2027-01-31"})

/* ---- The daily ---- */

START_TEST(the_daily_is_one_try_at_one_board_for_people)
{
    restart_with(SEOUL);
    restart_before_midnight(3600);
    assert_json(
        challenge_read(user, THE_DAILY),
        "{'challengeId':'daily-2027-01-31','host':null,'difficulty':'medium','noGuess':true,"
        "'status':'open','opensAt':'2027-01-30T15:00:00.000Z',"
        "'closesAt':'2027-01-31T15:00:00.000Z','total':0}");
    assert_json(challenge_read(user, &(test_challenge){"daily-2020-02-29"}),
                "{'status':'closed','standings':[]}");
    for (const char *const *bad = LIST("daily-2027-02-01", "daily-2027-02-30", "daily-", "dailyx",
                                       "00000000-0000-0000-0000-000000005170");
         *bad; bad++)
        assert_problem(client_get(user, API "/challenge?challengeId=%s", *bad), 400,
                       "unknown_challenge", "challengeId");

    member_join(user, "'bot':true");
    assert_problem(challenge_post(user, "/start", THE_DAILY), 403, "not_allowed", NULL);
    member_join(user, "'name':'Ada'");
    test_game game = challenge_attempt(user, THE_DAILY);
    const reply *lost = challenge_blunder(&game);
    assert_json(lost, "{'status':'lost','sealed':true}");
    assert_lacks(lost->body, "*");
    assert_lacks(lost->body, "bbbv");
    assert_problem(challenge_post(user, "/start", THE_DAILY), 409, "no_boards_left", NULL);

    /* It keeps the times that it was made with. */
    server->options.args = NULL;
    restart_before_midnight(3600);
    assert_json(challenge_read(user, LAST_OF_JANUARY),
                "{'closesAt':'2027-01-31T15:00:00.000Z','you':{'status':'finished'}}");
}

START_TEST(nothing_gives_the_daily_away_so_two_servers_deal_two_boards)
{
    test_daemon *second = daemon_start(NULL);

    member_join(user, "'name':'Ada'");
    member_join(second->client, "'name':'Ada'");
    ck_assert(!replies_agree(challenge_post(user, "/start", THE_DAILY),
                             challenge_post(second->client, "/start", THE_DAILY), "board"));
    daemon_stop(second);
}

START_TEST(a_win_of_the_daily_that_is_too_fast_is_left_out)
{
    restart_with(SEOUL, "--max-record-speed", "0.001");
    restart_before_midnight(3600);
    member_join(user, "'name':'Ada'");
    test_game game = challenge_attempt(user, THE_DAILY);

    assert_json(play_to_end(&game), "{'status':'won','tooFast':true}");
    assert_json(challenge_read(user, THE_DAILY), "{'total':0,'you':null}");
    assert_problem(challenge_post(user, "/start", THE_DAILY), 409, "no_boards_left", NULL);

    server->options.args = LIST(SEOUL, ANY_SPEED);
    restart_before_midnight(1800);
    member_join(user, "'name':'Bo'");
    game = challenge_attempt(user, THE_DAILY);
    wait_for_clock(&game, 1);
    assert_lacks(play_to_end(&game)->body, "tooFast");
    assert_json(challenge_read(user, THE_DAILY), "{'total':1,'you':{'won':1,'progress':100}}");
}

START_TEST(the_day_ends_in_mid_attempt)
{
    restart_with(SEOUL);
    restart_before_midnight(600);
    member_join(user, "'name':'Ada'");
    test_game game = challenge_attempt(user, THE_DAILY);
    const reply *begun = play_state(&game);

    restart_before_midnight(2);
    /* Of the reads of a challenge, this one alone leaves its attempts as they are. */
    eventually(strstr(client_get(user, API "/challenges")->body, "\"closed\""));
    assert_json(client_get(user, API "/games"), "{'games':[{'status':'lost'}]}");
    assert_problem(play_dig(&game, 0, 0), 409, "game_over", NULL);
    const reply *lost = play_state(&game);
    assert_json(lost, "{'status':'lost','version':2,'lastMove':{'action':'resign'}}");
    ck_assert_int_le(reply_int(lost, "elapsedMs"), 601 * 1000);
    assert_json(challenge_read(user, LAST_OF_JANUARY),
                "{'you':{'played':1,'progress':%d,'timeMs':%d,'watchId':'%s'}}",
                reply_int(begun, "progress"), reply_int(lost, "elapsedMs"), game.watch_id);
    assert_problem(challenge_post(user, "/start", LAST_OF_JANUARY), 409, "challenge_closed", NULL);

    const reply *next = challenge_post(user, "/start", THE_DAILY);
    assert_json(next, "{'challengeId':'daily-2027-02-01','status':'playing'}");
    ck_assert(!replies_agree(begun, next, "board"));
    eventually(play_replay(&game)->status == 200);
}

START_TEST(a_ban_that_lands_while_a_start_deals_its_board_refuses_that_start)
{
    member_join(user, "'name':'Ada'");
    stored_add_trigger("INSERT ON boards", "UPDATE accounts SET standing = 2");

    assert_problem(challenge_post(user, "/start", THE_DAILY), 403, "not_allowed", NULL);
    assert_json(client_get(user, API "/account"), "{'standing':'banned'}");
    assert_json(client_get(user, API "/games"), "{'total':0}");
    ck_assert_int_eq(stored_run("SELECT count(*) FROM entries"), 0);
}

START_TEST(an_erasure_that_lands_while_a_start_deals_its_board_refuses_that_start)
{
    member_join(user, "'name':'Ada'");
    stored_add_trigger("INSERT ON boards", "DELETE FROM accounts");

    assert_problem(challenge_post(user, "/start", THE_DAILY), 401, "unauthorized", NULL);
    ck_assert_int_eq(stored_run("SELECT (SELECT count(*) FROM entries) + count(*) FROM games"), 0);
}

/* ---- Races ---- */

START_TEST(a_race_goes_on_after_kill_9_in_its_countdown)
{
    member_join(user, "'name':'Ada'");
    test_challenge race = challenge_make(user, "'race':true");

    challenge_post(user, "/challenge/join", &race);
    const reply *started = challenge_post(user, "/challenge/start", &race);
    daemon_kill(server);
    restart_with_clock(-600); /* so that the countdown outlasts any restart */
    ck_assert(replies_agree(started, challenge_read(user, &race), "opensAt"));

    const reply *early = challenge_post(user, "/start", &race);
    assert_problem(early, 409, "not_open", NULL);
    ck_assert_ptr_nonnull(reply_header(early, "Retry-After"));

    daemon_kill(server);
    restart_with_clock(5);
    test_game game = challenge_attempt(user, &race);
    daemon_kill(server);
    restart_with_clock(5);
    assert_json(challenge_post(user, "/start", &race), "{'gameId':'%s'}", game.id);
    assert_json(play_to_end(&game), "{'status':'won','sealed':false}");
    assert_json(challenge_read(user, &race), "{'status':'closed','you':{'won':1}}");
}

START_TEST(a_daily_that_will_not_stay_dealt_is_refused_in_the_end)
{
    stored_add_trigger("INSERT ON boards", "DELETE FROM challenges");
    assert_problem(challenge_read(user, THE_DAILY), 503, "server_busy", NULL);
}

START_TEST(deleting_a_daily_that_is_not_stored_removes_no_board)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    assert_status(challenge_read(user, THE_DAILY), 200);
    /* It looks so to a deletion that began just before the deal was stored. */
    stored_run("DELETE FROM challenges");
    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/challenge?challengeId=daily"), 204);
    ck_assert_int_eq(stored_run("SELECT count(*) FROM boards"), 1);
}

START_TEST(readers_who_come_together_at_the_close_share_the_ending_of_its_attempts)
{
    wire *callers[100];
    char target[96];

    member_join(user, "'name':'Host'");
    test_challenge held = challenge_make(user, "'seconds':3600");
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        member_join(user, "'name':'Player %d'", i);
        challenge_attempt(user, &held);
    }
    restart_with_clock(2 * DAY_S); /* upkeep doubts that clock, and leaves the attempts alone */
    (void)snprintf(target, sizeof target, API "/challenge?challengeId=%s", held.id);
    daemon_send_at_once(server, &(client_request){.target = target}, callers, LENGTH_OF(callers));
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        const reply *page = wire_read_reply(callers[i]);

        assert_json(page, "{'status':'closed','total':100}");
        assert_lacks(page->body, "playing");
        wire_close(callers[i]);
    }

    /* A reader that joins late reads them all again, which waits for nothing on SQLite. */
    int64_t reads = metric_read(user, "cache_hits_total") + metric_read(user, "cache_misses_total");
    if (stored_is_postgres())
        ck_assert_int_le(reads, 30 * (int64_t)LENGTH_OF(callers));
}

START_TEST(a_race_that_is_never_started_closes_in_a_day_and_its_events_a_minute_later)
{
    member_join(user, "'name':'Ada'");
    test_challenge race = challenge_make(user, "'race':true");

    restart_with_clock(DAY_S - 600);
    assert_json(challenge_read(user, &race), "{'status':'waiting'}");
    restart_with_clock(DAY_S + 20);
    wire_close(challenge_follow(server->port, &race));
    assert_json(challenge_read(user, &race), "{'status':'closed','opensAt':null}");
    assert_problem(challenge_post(user, "/challenge/start", &race), 409, "challenge_closed", NULL);
    restart_with_clock(DAY_S + 60);
    assert_status(client_get(user, API "/challenge/events?challengeId=%s", race.id), 204);
}

/* ---- Room ---- */

START_TEST(a_sealed_attempt_ages_from_the_close_so_that_it_can_be_reviewed)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'seconds':3600");
    test_game attempt = challenge_attempt(user, &held);

    play_resign(&attempt);
    server->options.args = LIST("--game-ttl", "600");
    for (int now_s = 2000; now_s <= 4000; now_s += 2000) {
        test_game later = small_game_in_play();

        play_resign(&later);
        restart_with_clock(now_s);
        eventually(play_state(&later)->status == 400);
        ck_assert_int_eq(metric_read(user, "store_removals_total{cause=\"expired\"}"), 1);
        assert_json(play_state(&attempt), "{'status':'lost'}");
    }
    assert_status(client_get(user, API "/review?gameId=%s", attempt.id), 200);

    restart_with_clock(4300);
    eventually(play_state(&attempt)->status == 400);
    server->options.args = NULL;
}

START_TEST(closed_challenges_make_room_and_open_ones_stay)
{
    member_join(user, "'name':'Ada'");
    test_challenge closed = challenge_make(user, "'seconds':3600");
    test_challenge open = challenge_make(user, "'seconds':86400");

    challenge_attempt(user, &closed);
    stored_add_ballast(1 << 20);
    server->options.args = LIST("--max-db-mb", "2");
    restart_with_clock(7200);
    eventually(challenge_read(user, &closed)->status == 400);
    eventually(stored_run("SELECT count(*) FROM challenges") == 1);
    assert_contains(daemon_log(server), "kind=\"closed challenges\"");
    assert_status(challenge_read(user, &open), 200);
    ck_assert_int_eq(
        stored_run("SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM boards)"
                   " + (SELECT count(*) FROM rank_counts)"),
        1);

    /* Open ones cannot go, so past three quarters of the limit no more are made. */
    server->options.args = LIST("--max-db-mb", "1");
    restart_with_clock(7200);
    eventually(metric_read(user, "store_bytes") > 1 << 20);
    assert_problem(client_post(user, API "/challenges", "{}"), 503, "server_full", NULL);
    server->options.args = NULL;
}

START_TEST(open_challenges_stop_growing_before_they_crowd_out_games)
{
    member bo = member_join(user, "'name':'Bo'");
    member ada = member_join(user, "'name':'Ada'");
    test_challenge race = challenge_make(user, "'race':true");
    test_challenge shared = challenge_make(user, "'boards':2");
    test_challenge own = challenge_make(user, "'boards':2,'deal':'own'");
    test_game attempts[] = {challenge_attempt(user, &shared), challenge_attempt(user, &own)};

    play_resign(&attempts[0]);
    play_resign(&attempts[1]);
    stored_add_ballast(800 << 10);
    restart_with("--max-db-mb", "1");
    eventually(metric_read(user, "store_bytes") > 800 << 10);

    assert_problem(challenge_post(user, "/start", &shared), 503, "server_full", NULL);
    assert_problem(challenge_remove(user, &shared, &bo), 503, "server_full", NULL);
    assert_json(challenge_post(user, "/start", &own), "{'boardNumber':2}");
    assert_status(challenge_remove(user, &own, &ada), 204);

    as_member(user, &bo);
    assert_problem(challenge_post(user, "/start", &own), 503, "server_full", NULL);
    assert_problem(challenge_post(user, "/challenge/join", &race), 503, "server_full", NULL);
    assert_json(challenge_post(user, "/start", THE_DAILY), "{'status':'playing'}");
    assert_status(client_post(user, API "/start", "{}"), 200);
}

/* ---- Damage ---- */

START_TEST(a_damaged_board_challenge_or_account_fails_only_the_requests_that_read_it)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':1");

    stored_run("UPDATE boards SET first_cell = 256");
    assert_problem(challenge_post(user, "/start", &held), 500, "internal_error", NULL);
    assert_json(challenge_read(user, &held), "{'total':0}");

    stored_run("UPDATE challenges SET row_count = 255, col_count = 255");
    assert_problem(challenge_read(user, &held), 500, "internal_error", NULL);
    assert_json(challenge_post(user, "/start", THE_DAILY), "{'status':'playing'}");

    stored_run("UPDATE accounts SET standing = 3");
    assert_problem(client_get(user, API "/account"), 500, "internal_error", NULL);
    member_join(user, "'name':'Bo'");
    assert_status(client_get(user, "/readyz"), 200);
}

START_TEST(an_attempt_that_cannot_be_read_is_lost_and_the_next_board_follows)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':2");
    test_game game = challenge_attempt(user, &held);

    stored_run("UPDATE games SET %s",
               stored_is_postgres() ? "tail = set_byte(tail, 1, 99)" : "history = x'0163'");
    daemon_restart(server);
    assert_problem(play_state(&game), 500, "internal_error", NULL);
    assert_contains(daemon_log(server), game.watch_id);
    assert_json(challenge_post(user, "/start", &held), "{'boardNumber':2}");
    assert_json(challenge_read(user, &held), "{'you':{'played':1,'won':0,'progress':0}}");
}

START_TEST(a_lowered_limit_costs_no_game_while_old_rows_can_make_the_room)
{
    test_game ended = small_game_in_play();

    small_game_win(&ended);
    member_join(user, "'name':'Ada'");
    test_challenge closed = challenge_make(user, "'seconds':3600");

    stored_run("UPDATE challenges SET bytes = bytes + %d", 2 << 20);
    stored_add_ballast(2 << 20);
    server->options.args = LIST("--max-db-mb", "1");
    restart_with_clock(7200);
    eventually(challenge_read(user, &closed)->status == 400);
    assert_status(client_post(user, API "/start", "{}"), 200);
    assert_status(play_state(&ended), 200);
    server->options.args = NULL;
}

START_TEST(a_daily_that_is_half_purged_shows_no_standings)
{
    restart_with(SEOUL);
    restart_before_midnight(600);
    member_join(user, "'name':'Ada'");
    test_game game = challenge_attempt(user, THE_DAILY);

    play_resign(&game);
    restart_before_midnight(-600);
    assert_json(challenge_read(user, LAST_OF_JANUARY), "{'total':1,'standings':[{'name':'Ada'}]}");
    stored_run("UPDATE challenges SET going = true");
    assert_json(challenge_read(user, LAST_OF_JANUARY), "{'total':0,'standings':[],'you':null}");
}

Suite *test_suite(void)
{
    return fixture_suite("challenges under stress", the_daily_is_one_try_at_one_board_for_people,
                         nothing_gives_the_daily_away_so_two_servers_deal_two_boards,
                         a_win_of_the_daily_that_is_too_fast_is_left_out,
                         the_day_ends_in_mid_attempt,
                         a_ban_that_lands_while_a_start_deals_its_board_refuses_that_start,
                         a_daily_that_will_not_stay_dealt_is_refused_in_the_end,
                         deleting_a_daily_that_is_not_stored_removes_no_board,
                         readers_who_come_together_at_the_close_share_the_ending_of_its_attempts,
                         a_race_goes_on_after_kill_9_in_its_countdown,
                         a_race_that_is_never_started_closes_in_a_day_and_its_events_a_minute_later,
                         a_sealed_attempt_ages_from_the_close_so_that_it_can_be_reviewed,
                         closed_challenges_make_room_and_open_ones_stay,
                         open_challenges_stop_growing_before_they_crowd_out_games,
                         an_erasure_that_lands_while_a_start_deals_its_board_refuses_that_start,
                         a_damaged_board_challenge_or_account_fails_only_the_requests_that_read_it,
                         an_attempt_that_cannot_be_read_is_lost_and_the_next_board_follows,
                         a_lowered_limit_costs_no_game_while_old_rows_can_make_the_room,
                         a_daily_that_is_half_purged_shows_no_standings);
}
