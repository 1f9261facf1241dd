/* An account's games: owning them, listing them, and their statistics. */
#include "support/fixture.h"
#include "support/member.h"
#include "support/metric.h"

#include <stdio.h>

#define STATISTICS(fields) "{'statistics':[{'difficulty':'medium','noGuess':true," fields "}]}"

static const reply *own_account(void)
{
    return client_get(user, API "/account");
}

START_TEST(a_game_begun_with_a_token_is_that_accounts_and_has_its_name)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game game = play_start(user, "{}");

    assert_status(client_post(user, API "/account", "name=Lovelace"), 200);
    daemon_restart(server);
    assert_json(client_get(user, API "/state?watchId=%s", game.watch_id),
                "{'accountId':'%s','player':'Ada'}", ada.id);
    assert_problem(play_with(&game, "/player", "'player':'Bo'"), 400, "invalid_request", NULL);
    assert_problem(client_post(user, API "/start", "player=Bo"), 400, "invalid_request", "player");
    assert_json(client_post(user, API "/import", "*..\n..."), "{'player':'Lovelace'}");
    assert_status(client_post(user, API "/start", "game=number"), 200);
    assert_json(client_get(user, API "/games"), "{'total':2}");
}

START_TEST(the_holder_lists_every_game_and_can_go_on_with_it_and_others_see_the_ended)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game won = small_game_in_play();
    const reply *end = small_game_win(&won);
    test_game in_play = member_game_in_play(user);
    test_game undug = play_start(user, "difficulty=expert");

    assert_json(client_get(user, API "/games"),
                "{'total':3,'games':[{'gameId':'%s','status':'ready','rows':16,'cols':30},"
                "{'gameId':'%s','status':'playing','noGuess':true,'ranked':true},"
                "{'watchId':'%s','status':'won','difficulty':'custom','timeMs':%d,'progress':100,"
                "'bbbv':%d,'hintsUsed':0,'hasReplay':true}]}",
                undug.id, in_play.id, won.watch_id, reply_int(end, "elapsedMs"),
                reply_int(end, "stats.bbbv"));
    assert_json(client_get(user, API "/games?status=playing"), "{'total':1}");
    assert_json(client_get(user, API "/games?difficulty=custom"), "{'total':1}");
    assert_json(client_get(user, API "/games?noGuess=false&limit=1&offset=1"),
                "{'total':2,'games':[{'status':'won'}]}");
    assert_json(client_get(user, API "/games?offset=3"), "{'total':3,'games':[]}");

    const reply *seen = client_get(user, API "/games?accountId=%s", ada.id);
    assert_json(seen, "{'total':1,'games':[{'status':'won'}]}");
    assert_lacks(seen->body, "gameId");
    for (const char *const *format = LIST("text", "csv"); *format; format++) {
        const reply *listed = client_get(user, API "/games?format=%s", *format);

        assert_contains(listed->body, in_play.watch_id);
        assert_lacks(listed->body, in_play.id);
        assert_lacks(listed->body, "gameId");
    }
}

START_TEST(statistics_count_each_game_that_began_ranked)
{
    restart_with(ANY_SPEED);
    member_join(user, "'name':'Ada'");
    const reply *first = member_win(user, 0);

    member_win(user, reply_int(first, "elapsedMs") + 1);
    assert_json(own_account(),
                STATISTICS("'played':2,'won':2,'streak':2,'bestStreak':2,"
                           "'best':{'timeMs':%d,'watchId':'%s','hasReplay':true}"),
                reply_int(first, "elapsedMs"), reply_text(first, "watchId"));

    test_game game = member_game_in_play(user);
    play_resign(&game);
    assert_json(own_account(), STATISTICS("'played':3,'won':2,'streak':0,'bestStreak':2"));

    game = member_game_in_play(user);
    assert_status(play_with(&game, "/analyze", "'lang':'en'"), 200);
    assert_json(play_to_end(&game), "{'status':'won','leaderboard':{'reason':'unranked'}}");
    assert_json(own_account(), STATISTICS("'played':4,'won':2,'streak':0"));

    game = play_start(user, "{'noGuess':true,'seed':1}");
    play_to_end(&game);
    assert_json(client_post(user, API "/start", "from=%s", game.id), "{'player':'Ada'}");
    assert_json(own_account(), STATISTICS("'played':4"));
    assert_json(client_get(user, API "/games?limit=1"), "{'total':6,'games':[{'ranked':false}]}");
}

START_TEST(statistics_go_from_the_easiest_category_to_the_hardest)
{
    member_join(user, "'name':'Ada'");
    for (const char *const *level = LIST("expert", "easy", "medium", "expert"); *level; level++) {
        test_game game = play_start(user, "difficulty=%s&noGuess=true", *level);

        assert_status(play_with(&game, "/dig", "'row':4,'col':4"), 200);
        (void)play_with(&game, "/resign", "'lang':'en'"); /* unless that dig has won it */
    }
    assert_json(own_account(), "{'statistics':[{'difficulty':'easy','played':1},"
                               "{'difficulty':'medium','played':1},"
                               "{'difficulty':'expert','played':2}]}");
}

START_TEST(a_game_that_expires_after_a_dig_is_a_loss_and_an_undug_one_is_nothing)
{
    member_join(user, "'name':'Ada'");
    test_game dug = member_game_in_play(user);
    int progress = reply_int(play_state(&dug), "progress");
    test_game undug = play_start(user, "{'noGuess':true}");

    play_flag(&undug, 0, 0);
    restart_with("--game-ttl", "1");
    eventually(reply_int(client_get(user, API "/games?status=lost"), "total") == 1 &&
               reply_int(client_get(user, API "/games"), "total") == 1);
    assert_json(client_get(user, API "/games"),
                "{'games':[{'watchId':'%s','progress':%d,'hasReplay':false}]}", dug.watch_id,
                progress);
    assert_json(own_account(), STATISTICS("'played':1,'won':0,'best':null"));
}

START_TEST(a_twenty_first_unfinished_game_ends_the_longest_idle)
{
    test_game games[20];

    member_join(user, "'name':'Ada'");
    for (int i = 0; i < LENGTH_OF(games); i++)
        games[i] = i == 2 ? play_start(user, "{}") : member_game_in_play(user);
    sleep_ms(2); /* so that the next move is later than all of those */
    play_flag(&games[0], 0, 0);

    play_start(user, "{}");
    assert_json(play_state(&games[0]), "{'status':'playing'}");
    assert_json(play_state(&games[1]), "{'status':'lost','lastMove':{'action':'resign'}}");
    play_start(user, "{}");
    assert_problem(play_state(&games[2]), 400, "unknown_game", NULL);
    assert_json(client_get(user, API "/games?limit=1"), "{'total':21}");
    assert_json(own_account(), STATISTICS("'played':1,'won':0"));
}

START_TEST(a_burst_of_starts_leaves_twenty_games_and_reads_each_only_a_few_times)
{
    wire *callers[200];
    char authorization[96];

    (void)snprintf(authorization, sizeof authorization, "Authorization: Bearer %s",
                   member_join(user, "'name':'Ada'").token);
    daemon_send_at_once(
        server,
        &(client_request){.target = API "/start", .headers = LIST(authorization), .body = "{}"},
        callers, LENGTH_OF(callers));
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        assert_json(wire_read_reply(callers[i]), "{'status':'ready'}");
        wire_close(callers[i]);
    }
    assert_json(client_get(user, API "/games?limit=1"), "{'total':20}");

    /* At worst each start has a round of its own, which reads its game and twenty others. */
    int64_t reads = metric_read(user, "cache_hits_total") + metric_read(user, "cache_misses_total");
    ck_assert_int_le(reads, 21 * (int64_t)LENGTH_OF(callers));
}

START_TEST(a_list_as_csv_may_be_long_and_runs_nothing)
{
    restart_with(ANY_SPEED);
    member ada = member_join(user, "'name':'=1+1, \\'x\\''");

    member_win(user, 0);
    const reply *board =
        client_get(user, API "/leaderboard?" MEMBER_GAME "&format=csv&limit=10000");
    ck_assert(reply_has_type(board, "text/csv"));
    assert_contains(board->body,
                    "rank,accountId,name,verified,timeMs,bbbv,date,watchId,hasReplay\r\n1,");
    assert_contains(board->body, ",\"'=1+1, \"\"x\"\"\",false,");

    const reply *records = client_get(user, API "/records?" MEMBER_GAME "&format=csv");
    assert_contains(records->body, "1,medium,true,\"'=1+1");
    assert_contains(records->body, ada.id);

    /* A spreadsheet that splits at semicolons takes no notice of the quotes around the name. */
    client_post(user, API "/account", "{'name':'a;=1; \\'@2\\';b'}");
    assert_contains(client_get(user, API "/records?" MEMBER_GAME "&format=csv")->body,
                    ",\"a;'=1;' \"\"@2\"\";b\",");
    assert_problem(client_get(user, API "/games?limit=101"), 400, "invalid_request", "limit");
    assert_problem(client_get(user, API "/games?format=csv&limit=10001"), 400, "invalid_request",
                   "limit");
}

START_TEST(a_start_that_finds_the_server_full_leaves_nothing_in_the_history)
{
    restart_with("--max-games", "1");
    member_join(user, "'name':'Ada'");
    play_start(user, "{}");
    assert_problem(client_post(user, API "/start", "{}"), 503, "server_full", NULL);
    assert_problem(client_post(user, API "/start", "challengeId=daily"), 503, "server_full", NULL);
    assert_json(client_get(user, API "/games"), "{'total':1}");
}

Suite *test_suite(void)
{
    return fixture_suite("history", a_game_begun_with_a_token_is_that_accounts_and_has_its_name,
                         the_holder_lists_every_game_and_can_go_on_with_it_and_others_see_the_ended,
                         statistics_count_each_game_that_began_ranked,
                         statistics_go_from_the_easiest_category_to_the_hardest,
                         a_game_that_expires_after_a_dig_is_a_loss_and_an_undug_one_is_nothing,
                         a_twenty_first_unfinished_game_ends_the_longest_idle,
                         a_burst_of_starts_leaves_twenty_games_and_reads_each_only_a_few_times,
                         a_list_as_csv_may_be_long_and_runs_nothing,
                         a_start_that_finds_the_server_full_leaves_nothing_in_the_history);
}
