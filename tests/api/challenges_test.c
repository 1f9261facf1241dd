/* Challenges that are open at once: making them, playing them, and their standings. */
#include "support/challenge.h"
#include "support/fixture.h"
#include "support/metric.h"

#include <stdio.h>

#define EASY "'difficulty':'easy'"

static const reply *start_board(const test_challenge *held, int number)
{
    return client_post(user, API "/start", "challengeId=%s&boardNumber=%d", held->id, number);
}

static client *as_admin(void)
{
    client_authorize(user, ADMIN_TOKEN);
    return user;
}

START_TEST(a_challenge_has_its_settings_or_their_defaults)
{
    static const bad_body bodies[] = {
        {"rows=51&cols=50&mines=300", "rows"},
        {"rows=9&cols=9", "mines"},
        {"difficulty=easy&rows=9", "rows"},
        {"boards=501", "boards"},
        {"seconds=4", "seconds"},
        {"seconds=2678401", "seconds"},
        {"deal=mine", "deal"},
        {"seed=1", "seed"},
        {"format=csv", "format"},
        {"title=a%0Ab", "title"},
        {"after=" UNUSED_ID "&race=true", "race"},
    };

    assert_problem(client_post(user, API "/challenges", "{}"), 401, "unauthorized", NULL);
    member ada = member_join(user, "'name':'Ada'");
    assert_json(client_post(user, API "/challenges", "{}"),
                "{'title':null,'host':{'accountId':'%s','name':'Ada'},'difficulty':'medium',"
                "'rows':16,'noGuess':true,'boards':1,'deal':'same','race':false,'seconds':86400,"
                "'status':'open','next':null,'total':0,'standings':[],'you':null}",
                ada.id);
    assert_json(client_post(user, API "/challenges",
                            "title=<b>&rows=50&cols=50&mines=1&noGuess=false&boards=500&deal=own"),
                "{'title':'<b>','difficulty':'custom','mines':1,'boards':500,'deal':'own'}");
    assert_all_refused(NULL, "/challenges", bodies);
    const reply *undealt = client_post(user, API "/challenges", "rows=3&cols=3&mines=8");
    assert_problem(undealt, 422, "no_guess_unavailable", NULL);
    assert_contains(reply_text(undealt, "message"), "another size or number of mines");
    assert_contains(client_post(user, API "/challenges", "after=x")->body, "be a race's UUID.");
    assert_json(client_get(user, API "/challenges"),
                "{'total':2,'challenges':[{'title':'<b>','total':0},{'title':null}]}");
    assert_contains(client_get(user, API "/challenges?format=csv")->body, ",<b>,Ada,custom,50,");
    assert_contains(client_get(user, API "/challenges?format=text")->body, "total 2");
    assert_problem(challenge_read(user, &(test_challenge){UNUSED_ID}), 400, "unknown_challenge",
                   "challengeId");
    ck_assert_int_eq(metric_read(user, "challenges_total{race=\"false\"}"), 2);
}

START_TEST(a_challenge_made_as_text_tells_its_id)
{
    member_join(user, "'name':'Ada'");

    const reply *made = client_post(user, API "/challenges", "title=Friday&race=true&format=text");
    assert_contains(made->body,
                    reply_text(client_get(user, API "/challenges"), "challenges.0.challengeId"));
    assert_contains(made->body, "\ntitle Friday\nstatus waiting\n\nrank");
}

START_TEST(everyone_gets_the_same_boards_in_order_and_a_retry_spends_nothing)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':2");
    assert_problem(start_board(&held, 2), 400, "invalid_request", "boardNumber");
    assert_problem(client_post(user, API "/start", "challengeId=%s&noGuess=true", held.id), 400,
                   "invalid_request", "noGuess");

    const reply *first = start_board(&held, 1);
    test_game game = play_adopt(user, first);
    assert_json(first,
                "{'challengeId':'%s','boardNumber':1,'sealed':true,'status':'playing','version':1,"
                "'ranked':false,'player':'Ada'}",
                held.id);
    ck_assert(play_cell(first, reply_int(first, "lastMove.row"),
                        reply_int(first, "lastMove.col")) == '0');
    assert_json(challenge_post(user, "/start", &held), "{'gameId':'%s'}", game.id);
    assert_problem(start_board(&held, 2), 400, "invalid_request", "boardNumber");
    for (const char *const *route = LIST("/hint", "/analyze", "/pause"); *route; route++)
        assert_problem(play_with(&game, *route, "'lang':'en'"), 403, "not_allowed", NULL);

    ck_assert_int_ge(reply_int(play_to_end(&game), "stats.bbbv"), 30);
    assert_json(start_board(&held, 1), "{'gameId':'%s','status':'won'}", game.id);
    const reply *second = challenge_post(user, "/start", &held);
    game = play_adopt(user, second);
    assert_json(second, "{'boardNumber':2}");
    ck_assert(!replies_agree(first, second, "board"));
    play_resign(&game);
    assert_problem(challenge_post(user, "/start", &held), 409, "no_boards_left", NULL);
    assert_json(client_get(user, API "/account"), "{'statistics':[]}");

    member_join(user, "'name':'Bo'");
    daemon_restart(server);
    game = challenge_attempt(user, &held);
    ck_assert(replies_agree(first, play_state(&game), "board"));
    play_resign(&game);
    ck_assert(replies_agree(second, start_board(&held, 2), "board"));
}

START_TEST(requests_at_once_give_one_board_one_attempt_and_every_move)
{
    challenge_expect_one_attempt_and_every_move(user, server->port, server->port);
    ck_assert_int_eq(metric_read(user, "boards_dealt_total"), 2);
}

START_TEST(boards_of_ones_own_differ_and_are_not_sealed)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'deal':'own'");
    const reply *first = start_board(&held, 1);
    member_join(user, "'name':'Bo'");
    test_game game = challenge_attempt(user, &held);

    ck_assert(!replies_agree(first, play_state(&game), "board"));
    const reply *watched = client_get(user, API "/state?watchId=%s", game.watch_id);
    assert_json(watched, "{'sealed':false}");
    assert_lacks(watched->body, held.id);
    assert_lacks(client_get(user, API "/state?watchId=%s&format=text", game.watch_id)->body,
                 held.id);
    assert_contains(play_resign(&game)->body, "bbbv");
    assert_status(play_replay(&game), 200);
}

START_TEST(standings_go_by_wins_then_progress_then_time)
{
    member idle = member_join(user, "'name':'Idle'");
    test_challenge held = challenge_make(user, "'boards':2");
    challenge_attempt(user, &held);

    member slowest = member_join(user, "'name':'Slow'");
    test_game slow = challenge_attempt(user, &held);
    member_join(user, "'name':'Quick'");
    test_game quick = challenge_attempt(user, &held);
    const reply *resigned = play_resign(&quick);
    wait_for_clock(&slow, reply_int(resigned, "elapsedMs"));
    play_resign(&slow);

    member_join(user, "'name':'=Won','bot':true");
    test_game won = challenge_attempt(user, &held);
    int time_ms = reply_int(play_to_end(&won), "elapsedMs");
    won = challenge_attempt(user, &held);
    const reply *last = play_resign(&won);

    assert_json(challenge_read(user, &held),
                "{'total':4,'you':{'rank':1},'standings':["
                "{'rank':1,'name':'=Won','bot':true,'status':'finished','played':2,'won':1,"
                "'progress':%d,'timeMs':%d},"
                "{'name':'Quick','status':'playing','played':1,'won':0,'progress':%d},"
                "{'name':'Slow'},{'rank':4,'name':'Idle','progress':0,'timeMs':null}]}",
                reply_int(last, "progress"), time_ms + reply_int(last, "elapsedMs"),
                reply_int(resigned, "progress"));
    ck_assert_int_eq(reply_int(challenge_read(user, &held), "you.progressSum"),
                     100 + reply_int(last, "progress"));
    assert_json(client_get(as_member(user, &idle),
                           API "/challenge?challengeId=%s&limit=2&around=%s", held.id, idle.id),
                "{'offset':2,'you':{'rank':4},'standings':[{'rank':3,'name':'Slow'},{'rank':4}]}");
    assert_json(
        client_get(user, API "/challenge?challengeId=%s&limit=1&around=%s", held.id, slowest.id),
        "{'offset':2,'you':{'rank':4},'standings':[{'rank':3,'name':'Slow'}]}");
    assert_contains(client_get(user, API "/challenge?challengeId=%s&format=csv", held.id)->body,
                    ",'=Won,true,false,finished,2,1,");
    assert_contains(client_get(user, API "/challenge?challengeId=%s&format=text", held.id)->body,
                    "total 4");
}

static bool has_lost_its_seal(const test_game *game)
{
    const reply *replay = client_get(user, API "/replay?watchId=%s", game->watch_id);
    const char *wait = reply_header(replay, "Retry-After");

    require(replay->status != 409 || (wait && (strcmp(wait, "1") == 0 || strcmp(wait, "2") == 0)),
            "after the close, a refusal does not say when to ask again");
    return replay->status != 409;
}

START_TEST(the_close_loses_what_is_in_play_and_then_lifts_the_seal)
{
    member ada = member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'seconds':5");
    test_game game = challenge_attempt(user, &held);
    const reply *begun = play_state(&game);
    char target[96];

    (void)snprintf(target, sizeof target, API "/events?gameId=%s", game.id);
    wire *events = client_open_stream(server->port, target);
    assert_json(client_get(user, API "/games?challengeId=%s", held.id),
                "{'games':[{'gameId':'%s','challengeId':'%s','boardNumber':1}]}", game.id, held.id);
    challenge_await_event(events, "status", "'lost'"); /* though nobody has asked */
    wire_close(events);

    assert_json(challenge_read(user, &held),
                "{'status':'closed','standings':[{'status':'finished','played':1,'progress':%d,"
                "'watchId':'%s','hasReplay':true}]}",
                reply_int(begun, "progress"), game.watch_id);
    assert_problem(client_post(user, API "/dig", "gameId=%s&row=0&col=0&version=%d", game.id,
                               reply_int(begun, "version")),
                   409, "game_over", NULL);
    assert_problem(challenge_post(user, "/start", &held), 409, "challenge_closed", NULL);
    ck_assert_int_le(reply_int(play_state(&game), "elapsedMs"), 5000);
    assert_contains(reply_text(play_state(&game), "message"), "Time is up");
    eventually(has_lost_its_seal(&game));
    assert_json(client_get(user, API "/state?watchId=%s", game.watch_id),
                "{'sealed':false,'challengeId':'%s','stats':{}}", held.id);
    assert_json(client_get(user, API "/replay?watchId=%s", game.watch_id),
                "{'sealed':false,'challengeId':'%s','stats':{}}", held.id);
    assert_json(client_get(user, API "/games?accountId=%s", ada.id), "{'total':1}");
}

START_TEST(attempts_have_a_limit_of_their_own)
{
    test_challenge held;

    member_join(user, "'name':'Ada'");
    test_game solo = small_game_in_play();
    test_game game;
    for (int i = 0; i < 20; i++) {
        held = challenge_make(user, EASY);
        game = challenge_attempt(user, &held);
    }
    held = challenge_make(user, EASY);
    assert_problem(challenge_post(user, "/start", &held), 403, "not_allowed", NULL);
    play_start(user, "{}");
    assert_json(play_state(&solo), "{'status':'playing'}");
    assert_json(client_get(user, API "/games?status=playing"), "{'total':21}");
    play_resign(&game);
    assert_json(challenge_post(user, "/start", &held), "{'boardNumber':1}");
}

START_TEST(an_attempt_that_expires_or_loses_its_token_is_lost_and_not_dealt_again)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");
    test_game old = challenge_attempt(user, &held);
    member renewed = member_of(client_post(user, API "/account/token", "{}"));

    assert_json(challenge_post(as_member(user, &renewed), "/start", &held), "{'boardNumber':2}");
    assert_json(play_state(&old), "{'status':'lost'}");
    assert_problem(start_board(&held, 1), 400, "unknown_game", "boardNumber");

    restart_with("--game-ttl", "1");
    eventually(start_board(&held, 2)->status == 400);
    assert_json(challenge_read(user, &held), "{'you':{'played':2,'won':0}}");
    ck_assert_int_gt(reply_int(challenge_read(user, &held), "you.progress"), 0);
    ck_assert_int_ge(reply_int(challenge_read(user, &held), "you.timeMs"), 1000);
    assert_json(challenge_post(user, "/start", &held), "{'boardNumber':3}");
}

START_TEST(a_start_that_loses_the_last_attempt_says_so)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, EASY);
    challenge_attempt(user, &held);
    member renewed = member_of(client_post(user, API "/account/token", "{}"));
    const reply *refused = challenge_post(as_member(user, &renewed), "/start", &held);

    assert_problem(refused, 409, "no_boards_left", NULL);
    assert_contains(reply_text(refused, "detail"), "earlier token, so it is now lost");
}

START_TEST(the_host_removes_an_entrant_for_good_and_deletes_only_what_is_unplayed)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member host = member_join(user, "'name':'Host'");
    test_challenge unplayed = challenge_make(user, EASY);
    test_challenge held = challenge_make(user, EASY ",'boards':2");
    member bo = member_join(user, "'name':'Bo'");
    test_game game = challenge_attempt(user, &held);

    assert_problem(challenge_remove(user, &held, &bo), 403, "not_allowed", NULL);
    assert_problem(client_delete(user, API "/challenge?challengeId=%s", unplayed.id), 403,
                   "not_allowed", NULL);
    assert_status(challenge_remove(as_member(user, &host), &held, &bo), 204);
    assert_json(play_state(&game), "{'status':'lost'}");
    assert_json(challenge_read(user, &held), "{'total':0,'standings':[]}");
    assert_status(client_delete(user, API "/challenge?challengeId=%s", unplayed.id), 204);
    assert_problem(client_delete(user, API "/challenge?challengeId=%s", held.id), 403,
                   "not_allowed", NULL);
    assert_problem(challenge_post(as_member(user, &bo), "/start", &held), 403, "not_allowed", NULL);
    assert_json(client_get(user, API "/challenges"), "{'total':0}");

    assert_status(client_delete(as_admin(), API "/challenge?challengeId=%s", held.id), 204);
    assert_problem(challenge_read(user, &held), 400, "unknown_challenge", NULL);
    assert_contains(daemon_log(server), "the admin deleted a challenge");
}

START_TEST(standings_follow_names_bans_verification_and_erasure)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, EASY ",'boards':2");
    test_game game = challenge_attempt(user, &held);
    play_to_end(&game);
    member_join(user, "'name':'Bo'");
    game = challenge_attempt(user, &held);
    client_post(user, API "/account", "name=Bob");

    assert_status(client_delete(as_admin(), API "/games?watchId=%s", game.watch_id), 204);
    client_post(user, API "/moderate", "name=Bob&standing=verified");
    assert_json(client_get(user, API "/challenge?challengeId=%s&verified=true", held.id),
                "{'total':1,'standings':[{'rank':1,'name':'Bob','verified':true,'played':1}]}");
    client_post(user, API "/moderate", "name=Ada&standing=banned");
    assert_json(challenge_read(as_member(user, &ada), &held),
                "{'host':null,'total':1,'you':null,'standings':[{'rank':1,'name':'Bob'}]}");
    assert_problem(challenge_post(user, "/start", &held), 403, "not_allowed", NULL);
    assert_problem(client_post(user, API "/challenges", "{}"), 403, "not_allowed", NULL);

    client_post(as_admin(), API "/moderate", "name=Ada&standing=ok");
    assert_json(challenge_read(user, &held), "{'standings':[{'name':'Ada'},{'rank':2}]}");
    assert_status(client_delete(user, API "/account?accountId=%s", ada.id), 204);
    assert_json(challenge_read(user, &held),
                "{'host':null,'status':'open','total':1,'standings':[{'rank':1,'name':'Bob'}]}");
}

START_TEST(the_admin_bars_an_account_from_a_daily_that_nobody_has_asked_for)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");
    member bo = member_join(user, "'name':'Bo'");

    assert_problem(challenge_remove(user, THE_DAILY, &ada), 403, "not_allowed", NULL);
    client_authorize(user, NULL);
    assert_problem(challenge_remove(user, THE_DAILY, &ada), 401, "unauthorized", NULL);
    assert_status(challenge_remove(as_admin(), THE_DAILY, &ada), 204);
    assert_contains(daemon_log(server), "the admin removed an entrant");

    assert_problem(challenge_post(as_member(user, &ada), "/start", THE_DAILY), 403, "not_allowed",
                   NULL);
    assert_json(challenge_post(as_member(user, &bo), "/start", THE_DAILY), "{'status':'playing'}");
    assert_json(challenge_read(user, THE_DAILY), "{'standings':[{'name':'Bo'}]}");
}

START_TEST(an_attempt_needs_an_account_and_a_challenge_that_exists)
{
    assert_problem(challenge_post(user, "/start", THE_DAILY), 401, "unauthorized", NULL);
    member_join(user, "'name':'Ada'");
    assert_problem(challenge_post(user, "/start", &(test_challenge){UNUSED_ID}), 400,
                   "unknown_challenge", "challengeId");
    assert_problem(challenge_post(user, "/start", &(test_challenge){"weekly"}), 400,
                   "unknown_challenge", "challengeId");
    assert_json(client_get(user, API "/games"), "{'total':0}");
}

START_TEST(a_server_without_accounts_has_no_challenges)
{
    member_join(user, "'name':'Ada'");
    restart_with("--accounts", "off");
    assert_problem(challenge_read(user, THE_DAILY), 403, "not_allowed", NULL);
    for (const char *const *route = LIST("/start", "/challenges", "/challenge/join"); *route;
         route++)
        assert_problem(challenge_post(user, *route, THE_DAILY), 403, "not_allowed", NULL);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "challenges", a_challenge_has_its_settings_or_their_defaults,
        a_challenge_made_as_text_tells_its_id,
        everyone_gets_the_same_boards_in_order_and_a_retry_spends_nothing,
        requests_at_once_give_one_board_one_attempt_and_every_move,
        boards_of_ones_own_differ_and_are_not_sealed, standings_go_by_wins_then_progress_then_time,
        the_close_loses_what_is_in_play_and_then_lifts_the_seal, attempts_have_a_limit_of_their_own,
        an_attempt_that_expires_or_loses_its_token_is_lost_and_not_dealt_again,
        a_start_that_loses_the_last_attempt_says_so,
        the_host_removes_an_entrant_for_good_and_deletes_only_what_is_unplayed,
        standings_follow_names_bans_verification_and_erasure,
        a_server_without_accounts_has_no_challenges,
        the_admin_bars_an_account_from_a_daily_that_nobody_has_asked_for,
        an_attempt_needs_an_account_and_a_challenge_that_exists);
}
