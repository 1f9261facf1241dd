/* Races: the lobby, the countdown, live standings, the close and the rematch. */
#include "support/challenge.h"
#include "support/fixture.h"
#include "support/metric.h"

#include <stdio.h>

#define RACE "'race':true"

static member join_as(const char *name, const test_challenge *race)
{
    member joined = member_join(user, "'name':'%s'", name);

    assert_json(challenge_post(user, "/challenge/join", race), "{'you':{'status':'waiting'}}");
    return joined;
}

START_TEST(a_lobby_fills_live_and_only_its_host_starts_it)
{
    member host = member_join(user, "'name':'Host'");
    test_challenge race = challenge_make(user, RACE);
    wire *events = challenge_follow(server->port, &race);
    const reply *first = wire_read_event(events);

    assert_header(first, "event", "challenge");
    assert_json(first,
                "{'status':'waiting','opensAt':null,'closesAt':null,'seconds':600,'total':0}");
    assert_problem(challenge_post(user, "/challenge/start", &race), 403, "not_allowed", NULL);
    assert_problem(challenge_post(user, "/start", &race), 403, "not_allowed", NULL);

    member ada = join_as("Ada", &race);
    member bo = join_as("Bo", &race);
    member cy = join_as("Cy", &race);
    assert_json(challenge_post(user, "/challenge/join", &race), "{'total':3,'opensAt':null}");
    challenge_await_event(events, "total", "3");
    assert_problem(challenge_post(user, "/challenge/start", &race), 403, "not_allowed", NULL);
    const reply *early = challenge_post(user, "/start", &race);
    assert_problem(early, 409, "not_open", NULL);
    assert_header(early, "Retry-After", NULL);

    assert_problem(challenge_remove(user, &race, &bo), 403, "not_allowed", NULL);
    assert_status(challenge_remove(user, &race, &cy), 204);
    assert_status(challenge_remove(as_member(user, &host), &race, &bo), 204);
    challenge_await_event(events, "total", "1");
    assert_problem(challenge_post(as_member(user, &bo), "/challenge/join", &race), 403,
                   "not_allowed", NULL);
    assert_json(challenge_post(as_member(user, &cy), "/challenge/join", &race), "{'total':2}");
    for (const char *const *format = LIST("csv", "text"); *format; format++) {
        assert_contains(
            client_post(user, API "/challenge/join", "challengeId=%s&format=%s", race.id, *format)
                ->body,
            "Cy");
    }

    const reply *started = challenge_post(as_member(user, &host), "/challenge/start", &race);
    ck_assert(replies_agree(started, challenge_post(user, "/challenge/start", &race), "opensAt"));
    challenge_await_event(events, "opensAt", "'%s'", reply_text(started, "opensAt"));
    assert_problem(challenge_post(user, "/challenge/join", &race), 409, "entries_closed", NULL);
    assert_problem(challenge_remove(user, &race, &ada), 403, "not_allowed", NULL);
    assert_status(challenge_post(as_member(user, &ada), "/challenge/join", &race), 200);
    assert_problem(challenge_remove(user, &race, &ada), 403, "not_allowed", NULL);
    challenge_await_event(events, "status", "'open'");
    wire_close(events);
}

START_TEST(spectators_see_progress_alone_until_the_last_racer_ends_it)
{
    member host = member_join(user, "'name':'Host'");
    test_challenge race = challenge_make(user, RACE ",'title':'Friday'");
    member ada = join_as("Ada", &race);
    member bo = join_as("Bo", &race);
    wire *events = challenge_follow(server->port, &race);

    challenge_post(as_member(user, &host), "/challenge/start", &race);
    assert_status(client_delete(user, API "/account"), 204); /* which changes nothing now */
    test_game losing = challenge_attempt(as_member(user, &ada), &race);
    test_game winning = challenge_attempt(as_member(user, &bo), &race);
    int opened = reply_int(play_state(&winning), "progress");

    const reply *live = challenge_await_event(events, "standings.1.progress", "%d", opened);
    assert_json(live, "{'standings':[{'status':'playing','timeMs':null},{'progress':%d}]}", opened);
    assert_lacks(live->body, "watchId");
    assert_lacks(live->body, "\"board\"");
    assert_json(challenge_read(user, &race), "{'you':{'progress':%d,'played':0}}", opened);
    assert_problem(client_get(user, API "/events?watchId=%s", winning.watch_id), 409, "sealed",
                   NULL);

    /* A reload, which keeps nothing but the token, finds the same game. */
    play_flag(&winning, 0, 0);
    play_mark(&winning, 0, 0, "none");
    assert_json(challenge_post(user, "/start", &race), "{'gameId':'%s','version':3}", winning.id);
    assert_json(play_to_end(&winning), "{'status':'won','sealed':true}");
    assert_json(challenge_await_event(events, "standings.0.won", "1"),
                "{'status':'open','standings':[{'name':'Bo','status':'finished'},{}]}");
    assert_problem(client_post(user, API "/challenges", "after=%s", race.id), 400,
                   "invalid_request", "after");

    const reply *last = play_resign(&losing);
    assert_json(last, "{'sealed':false,'stats':{}}");
    assert_json(challenge_await_event(events, "status", "'closed'"),
                "{'closesAt':'%s','standings':[{'watchId':'%s','hasReplay':true},{'won':0}]}",
                reply_text(last, "closesAt"), winning.watch_id);
    assert_status(client_get(user, API "/replay?watchId=%s", winning.watch_id), 200);
    assert_json(client_get(user, API "/games?accountId=%s", ada.id),
                "{'games':[{'hasReplay':true}]}");
    assert_problem(challenge_post(user, "/challenge/join", &race), 409, "challenge_closed", NULL);

    const reply *made = client_post(user, API "/challenges", "after=%s", race.id);
    test_challenge rematch = challenge_of(made);
    assert_json(made, "{'title':'Friday','host':{'name':'Bo'},'status':'waiting','total':1}");
    challenge_await_event(events, "next", "'%s'", rematch.id);
    assert_json(client_post(as_member(user, &ada), API "/challenges", "after=%s", race.id),
                "{'challengeId':'%s','host':{'name':'Bo'},'total':2}", rematch.id);
    member_join(user, "'name':'Late'");
    assert_problem(client_post(user, API "/challenges", "after=%s", race.id), 403, "not_allowed",
                   NULL);
    assert_json(challenge_post(user, "/challenge/join", &rematch), "{'total':3}");
    wire_close(events);
    eventually(metric_read(user, "races_followed") == 0);
}

START_TEST(a_race_that_runs_out_of_time_ends_with_its_attempts_lost)
{
    member_join(user, "'name':'Ada'");
    test_challenge race = challenge_make(user, RACE ",'seconds':5");
    wire *events = challenge_follow(server->port, &race);

    challenge_post(user, "/challenge/join", &race);
    challenge_post(user, "/challenge/start", &race);
    test_game game = challenge_attempt(user, &race);
    assert_json(challenge_await_event(events, "status", "'closed'"),
                "{'standings':[{'status':'finished','played':1,'timeMs':5000,'progress':%d}]}",
                reply_int(play_state(&game), "progress"));
    wire_close(events);
}

START_TEST(a_race_holds_a_hundred_and_closes_if_its_host_goes)
{
    member host = member_join(user, "'name':'Host'");
    test_challenge race = challenge_make(user, RACE);

    restart_with("--rate-limit", "0");
    for (int i = 0; i <= 100; i++) {
        member_join(user, "'bot':true");
        assert_status(challenge_post(user, "/challenge/join", &race), i < 100 ? 200 : 409);
    }

    wire *events = challenge_follow(server->port, &race);
    ck_assert_int_eq(reply_length(wire_read_event(events), "standings"), 100);
    assert_status(client_delete(as_member(user, &host), API "/account"), 204);
    assert_json(challenge_await_event(events, "status", "'closed'"),
                "{'host':null,'opensAt':null}");
    wire_close(events);
}

START_TEST(the_routes_for_races_take_no_other_challenge_and_a_deleted_race_ends_its_events)
{
    member_join(user, "'name':'Ada'");
    test_challenge other = challenge_make(user, "'race':false");
    test_challenge race = challenge_make(user, RACE);
    wire *events = challenge_follow(server->port, &race);

    assert_problem(challenge_post(user, "/challenge/join", &other), 400, "invalid_request", NULL);
    assert_problem(challenge_post(user, "/challenge/start", THE_DAILY), 400, "invalid_request",
                   NULL);
    assert_problem(client_get(user, API "/challenge/events?challengeId=%s", other.id), 400,
                   "invalid_request", "challengeId");
    assert_json(wire_read_event(events), "{'race':true}");

    char target[96];
    (void)snprintf(target, sizeof target, API "/challenge/events?challengeId=%s", race.id);
    ck_assert(
        reply_has_type(client_send(user, &(client_request){.method = "HEAD", .target = target}),
                       "text/event-stream"));
    assert_status(client_delete(user, API "/challenge?challengeId=%s", race.id), 204);
    ck_assert_ptr_null(wire_read_event(events));
    wire_close(events);
}

START_TEST(the_admin_removes_the_last_racer_in_play_which_closes_the_race)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member host = member_join(user, "'name':'Host'");
    test_challenge race = challenge_make(user, RACE);
    member ada = join_as("Ada", &race);
    member bo = join_as("Bo", &race);

    challenge_post(as_member(user, &host), "/challenge/start", &race);
    test_game removed = challenge_attempt(as_member(user, &bo), &race);
    test_game finished = challenge_attempt(as_member(user, &ada), &race);
    play_resign(&finished);
    assert_json(challenge_read(as_member(user, &host), &race), "{'status':'open','you':null}");

    /* Its hub goes with its last reader, though a game is still in play. */
    wire *events = challenge_follow(server->port, &race);
    challenge_await_event(events, "total", "2");
    wire_close(events);
    client_authorize(user, ADMIN_TOKEN);
    eventually(metric_read(user, "races_followed") == 0);

    assert_status(challenge_remove(user, &race, &bo), 204);
    assert_json(play_state(&removed), "{'status':'lost'}");
    assert_json(challenge_read(user, &race), "{'status':'closed','standings':[{'name':'Ada'}]}");

    /* Neither the removed nor the banned may ask for its rematch. */
    client_post(user, API "/moderate", "name=Ada&standing=banned");
    for (const member *const *who = (const member *[]){&bo, &ada, NULL}; *who; who++)
        assert_problem(client_post(as_member(user, *who), API "/challenges", "after=%s", race.id),
                       403, "not_allowed", NULL);
    assert_json(challenge_read(user, &race), "{'next':null}");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "races", a_lobby_fills_live_and_only_its_host_starts_it,
        spectators_see_progress_alone_until_the_last_racer_ends_it,
        a_race_that_runs_out_of_time_ends_with_its_attempts_lost,
        a_race_holds_a_hundred_and_closes_if_its_host_goes,
        the_routes_for_races_take_no_other_challenge_and_a_deleted_race_ends_its_events,
        the_admin_removes_the_last_racer_in_play_which_closes_the_race);
}
