/* Which wins count, how leaderboards list them, and what the admin can do about them. */
#include "support/fixture.h"
#include "support/member.h"
#include "support/metric.h"

#define BOARD API "/leaderboard?" MEMBER_GAME
#define RECORDS API "/records?" MEMBER_GAME

static member ada, bo, cy;

static int slower_than(const reply *won)
{
    return reply_int(won, "elapsedMs") + 1;
}

/* Ada is the fastest and Cy the slowest. Returns Cy's win. */
static const reply *seat_three(void)
{
    static const char *const options[] = {ANY_SPEED, "--admin-token", ADMIN_TOKEN, NULL};

    fixture_restart(options);
    ada = member_join(user, "'name':'Ada'");
    const reply *won = member_win(user, 0);

    bo = member_join(user, "'name':'Bo'");
    won = member_win(user, slower_than(won));
    cy = member_join(user, "'name':'Cy'");
    return member_win(user, slower_than(won));
}

static const reply *moderate(const char *name, const char *fields)
{
    client_authorize(user, ADMIN_TOKEN);
    return client_post(user, API "/moderate", "name=%s&%s", name, fields);
}

START_TEST(each_account_has_one_row_and_finds_its_own)
{
    const reply *won = seat_three();

    assert_json(won, "{'leaderboard':{'counted':true},'record':{'rank':3}}");
    member_win(as_member(user, &ada), slower_than(won));
    assert_json(client_get(as_member(user, &cy), BOARD "&limit=2"),
                "{'total':3,'from':null,'until':null,"
                "'entries':[{'rank':1,'accountId':'%s','verified':false},{'rank':2,'name':'Bo'}],"
                "'you':{'rank':3,'timeMs':%d,'bbbv':%d,'watchId':'%s','hasReplay':true}}",
                ada.id, reply_int(won, "elapsedMs"), reply_int(won, "stats.bbbv"),
                reply_text(won, "watchId"));
    assert_json(client_get(user, BOARD "&limit=2&around=%s", cy.id),
                "{'offset':2,'you':{'rank':3},'entries':[{'rank':3,'name':'Cy'}]}");
    assert_json(client_get(user, BOARD "&limit=1&around=%s", bo.id),
                "{'offset':1,'you':{'rank':3},'entries':[{'rank':2,'name':'Bo'}]}");
    assert_json(client_get(user, BOARD "&offset=3"), "{'total':3,'entries':[]}");
    assert_json(client_get(user, API "/leaderboard?difficulty=medium"), "{'total':0,'you':null}");
    assert_contains(client_get(user, BOARD "&format=text")->body, "  Cy\n\ntotal 3\n");

    client_post(user, API "/account", "name=Cyrus");
    assert_json(client_get(user, BOARD "&offset=2"), "{'entries':[{'name':'Cyrus'}]}");
    assert_json(client_get(user, RECORDS "&player=Cyrus"),
                "{'records':[{'rank':3,'accountId':'%s'}]}", cy.id);
    assert_problem(client_get(user, BOARD "&around=" UNUSED_ID), 400, "unknown_account", "around");
    assert_problem(client_get(user, BOARD "&date=2026-02-30"), 400, "invalid_request", "date");
    assert_problem(client_get(user, API "/leaderboard?difficulty=custom"), 400, "invalid_request",
                   "difficulty");

    restart_with("--utc-offset", "+00:00");
    assert_json(client_get(user, BOARD "&period=week&date=2024-02-29"),
                "{'total':0,'from':'2024-02-26T00:00:00.000Z','until':'2024-03-04T00:00:00.000Z'}");
}

START_TEST(a_win_says_why_it_does_not_count_and_goes_on_saying_so)
{
    member_join(user, "'name':'Ada'");
    test_game hinted = play_start(user, MEMBER_GAME);

    play_dig(&hinted, 8, 8);
    play_hint(&hinted);
    assert_json(play_to_end(&hinted), "{'leaderboard':{'counted':false,'reason':'hints'}}");

    restart_with("--max-record-speed", "0.001");
    test_game quick = play_adopt(user, member_win(user, 0));
    ck_assert_int_eq(metric_read(user, "leaderboard_wins_total{verdict=\"too_fast\"}"), 1);
    ck_assert_int_eq(metric_read(user, "record_wins_total{verdict=\"too_fast\"}"), 1);
    restart_with(ANY_SPEED);
    assert_json(play_state(&quick),
                "{'leaderboard':{'counted':false,'reason':'too_fast'},'noRecord':'too_fast'}");
    assert_contains(client_get(user, API "/state?format=text&gameId=%s", quick.id)->body,
                    "noRecord too_fast\nleaderboard too_fast\n");
    assert_json(client_get(user, BOARD), "{'total':0}");
    eventually(metric_read(user, "accounts") == 1);
}

START_TEST(a_bot_has_a_board_of_its_own_at_any_speed_and_sets_no_record)
{
    member_join(user, "'name':'Robo','bot':true");
    assert_json(member_win(user, 0), "{'leaderboard':{'counted':true},'noRecord':'bot'}");
    assert_json(client_get(user, BOARD), "{'total':0,'you':null}");
    assert_json(client_get(user, BOARD "&bots=true"), "{'total':1,'you':{'rank':1}}");
    assert_json(client_get(user, RECORDS), "{'total':0}");
}

START_TEST(a_win_too_slow_for_a_full_list_says_so)
{
    restart_with("--max-records", "1");
    assert_json(member_win(user, slower_than(member_win(user, 0))), "{'noRecord':'list_full'}");
}

START_TEST(a_ban_hides_an_account_and_deletes_its_records_and_lifting_it_shows_the_rest)
{
    const reply *slowest = seat_three();

    assert_json(moderate("ada", "standing=banned"), "{'standing':'banned','accountId':'%s'}",
                ada.id);
    assert_contains(daemon_log(server), "standing=\"banned\"");
    assert_json(client_get(user, RECORDS), "{'records':[{'player':'Bo','rank':1},{}]}");

    test_game alone = play_adopt(user, member_win(as_member(user, &ada), slower_than(slowest)));
    daemon_restart(server);
    assert_json(play_state(&alone), "{'noRecord':'banned'}");
    assert_json(client_get(user, BOARD),
                "{'total':2,'you':null,'entries':[{'rank':1,'name':'Bo'},{'rank':2}]}");

    moderate("Ada", "standing=ok");
    assert_json(client_get(user, BOARD "&period=month"), "{'entries':[{'name':'Ada'},{},{}]}");
    assert_json(client_get(user, RECORDS), "{'total':2}");
}

START_TEST(the_verified_are_ranked_among_themselves_and_a_name_can_be_cleared)
{
    seat_three();
    assert_problem(client_post(user, API "/moderate", "name=Cy&standing=verified"), 401,
                   "unauthorized", NULL);
    moderate("Cy", "standing=verified");
    assert_json(moderate("Bo", "standing=verified&clearName=true"), "{'name':null}");
    assert_problem(moderate("Bo", "standing=ok"), 400, "unknown_account", "name");
    assert_problem(moderate("Cy", "lang=en"), 400, "invalid_request", "standing");
    assert_json(client_get(as_member(user, &cy), BOARD "&verified=true"),
                "{'total':2,'you':{'rank':2},'entries':[{'name':null,'verified':true},{}]}");
    assert_json(client_get(user, RECORDS), "{'records':[{},{'player':null},{}]}");
}

START_TEST(removing_a_game_puts_the_next_best_in_its_place)
{
    const reply *slowest = seat_three();
    const reply *next = member_win(as_member(user, &ada), slower_than(slowest));
    const char *best = reply_text(client_get(user, BOARD), "you.watchId");

    assert_status(client_delete(user, API "/games?watchId=%s", best), 401);
    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/games?watchId=%s", best), 204);
    assert_contains(daemon_log(server), best);
    assert_problem(client_delete(user, API "/games?watchId=%s", best), 400, "unknown_game", NULL);
    assert_problem(client_get(user, API "/state?watchId=%s", best), 400, "unknown_game", NULL);

    as_member(user, &ada);
    assert_json(client_get(user, BOARD "&period=month"), "{'you':{'rank':3,'watchId':'%s'}}",
                reply_text(next, "watchId"));
    assert_json(client_get(user, API "/account"),
                "{'statistics':[{'played':2,'streak':2,'best':{'timeMs':%d}}]}",
                reply_int(next, "elapsedMs"));
    assert_json(client_get(user, API "/games"), "{'total':1}");
    assert_json(client_get(user, RECORDS), "{'total':3}");

    client_authorize(user, ADMIN_TOKEN);
    test_game unowned = small_game_in_play();
    assert_status(client_delete(user, API "/games?watchId=%s", unowned.watch_id), 204);
    daemon_restart(server);
    assert_problem(play_state(&unowned), 400, "unknown_game", NULL);
}

START_TEST(a_removal_of_records_can_be_narrowed_and_says_how_many)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    client_authorize(user, ADMIN_TOKEN);
    play_ranked_win(user, "'player':'Bot','difficulty':'medium'");
    play_ranked_win(user, "'player':'Bot'");
    play_ranked_win(user, "'player':'Bot'");

    assert_header(client_delete(user, API "/records?player=Bot&since=9000-01-01"), "removed", "0");
    assert_problem(client_delete(user, API "/records?player=Bot&since=yesterday"), 400,
                   "invalid_request", "since");
    assert_header(
        client_delete(user,
                      API "/records?player=Bot&difficulty=easy&since=2020-01-01T09:00:00+09:00"),
        "removed", "2");
    assert_json(client_get(user, API "/records?noGuess=true"),
                "{'records':[{'difficulty':'medium'}]}");
}

START_TEST(a_leaderboards_replay_outlives_the_time_that_games_are_kept)
{
    member_join(user, "'name':'Robo','bot':true");
    test_game best = play_adopt(user, member_win(user, 0));
    test_game other = play_adopt(user, member_win(user, slower_than(play_state(&best))));

    restart_with("--game-ttl", "1");
    eventually(play_state(&other)->status == 400);
    assert_status(play_replay(&best), 200);
    assert_json(client_get(user, API "/games"),
                "{'games':[{'hasReplay':false,'status':'won'},{'hasReplay':true}]}");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "leaderboards", each_account_has_one_row_and_finds_its_own,
        a_win_says_why_it_does_not_count_and_goes_on_saying_so,
        a_bot_has_a_board_of_its_own_at_any_speed_and_sets_no_record,
        a_win_too_slow_for_a_full_list_says_so,
        a_ban_hides_an_account_and_deletes_its_records_and_lifting_it_shows_the_rest,
        the_verified_are_ranked_among_themselves_and_a_name_can_be_cleared,
        removing_a_game_puts_the_next_best_in_its_place,
        a_removal_of_records_can_be_narrowed_and_says_how_many,
        a_leaderboards_replay_outlives_the_time_that_games_are_kept);
}
