/* Best times: which wins earn one, how they are listed, and how they are removed. */
#include "support/fixture.h"

#include <time.h>

#define NO_GUESS_RECORDS API "/records?noGuess=true"

/* A ranked no-guess game in play, on a board that neither one dig nor a few hints clear. */
static test_game game_in_play(const char *player)
{
    test_game game = play_start(user, "difficulty=medium&noGuess=true&player=%s", player);

    assert_json(play_dig(&game, 8, 8), "{'status':'playing'}");
    return game;
}

/* Three records, Ada's the fastest and Cy's the slowest. Bo has used a hint. */
static void win_three(test_game games[3])
{
    games[2] = game_in_play("Cy");
    games[1] = game_in_play("Bo");
    games[0] = game_in_play("Ada");
    play_hint(&games[1]);
    for (int i = 0, slowest_ms = 0; i < 3; i++) {
        wait_for_clock(&games[i], slowest_ms);
        const reply *won = play_to_end(&games[i]);

        assert_json(won, "{'status':'won','record':{'rank':%d}}", i + 1);
        slowest_ms = reply_int(won, "elapsedMs");
    }
}

static const reply *delete_records(const char *query, const char *authorization)
{
    buffer target = {0};

    buffer_add_format(&target, API "/records?%s", query);
    const reply *answer = client_send(user, &(client_request){.method = "DELETE",
                                                              .target = buffer_text(&target),
                                                              .headers = LIST(authorization)});

    buffer_free(&target);
    return answer;
}

static const reply *delete_as_admin(const char *query)
{
    return delete_records(query, "Authorization: Bearer " ADMIN_TOKEN);
}

START_TEST(a_ranked_win_is_a_record_that_outlasts_a_restart)
{
    const reply *won = play_ranked_win(user, "'player':'Ada'");
    struct tm date = {0};

    assert_json(won, "{'record':{'rank':1}}");
    daemon_restart(server);
    const reply *listed = client_get(user, NO_GUESS_RECORDS);

    assert_json(listed,
                "{'total':1,'records':[{'rank':1,'difficulty':'easy','noGuess':true,'player':'Ada',"
                "'timeMs':%d,'score':%d,'hintsUsed':0,'bbbv':%d,'watchId':'%s'}]}",
                reply_int(won, "elapsedMs"), reply_int(won, "score"), reply_int(won, "stats.bbbv"),
                reply_text(won, "watchId"));
    const char *rest = strptime(reply_text(listed, "records.0.date"), "%Y-%m-%dT%H:%M:%S", &date);

    ck_assert(rest && strcmp(rest + strspn(rest, ".0123456789"), "Z") == 0);
    ck_assert_double_eq_tol(difftime(time(NULL), timegm(&date)), 0, 300);
    assert_json(client_get(user, API "/replay?watchId=%s", reply_text(won, "watchId")),
                "{'status':'won','record':{'rank':1}}");
}

START_TEST(a_loss_or_an_unranked_win_is_no_record)
{
    static const char *const unranked[] = {"seed=1", "ranked=false", "rows=9&cols=9&mines=10"};
    test_game lost = game_in_play("Ada");
    test_game laid = small_game_in_play();

    ck_assert_ptr_null(reply_find(play_resign(&lost), "record"));
    ck_assert_ptr_null(reply_find(small_game_win(&laid), "record"));
    for (int i = 0; i < LENGTH_OF(unranked); i++) {
        test_game game = play_start(user, "noGuess=true&%s", unranked[i]);
        const reply *won = play_to_end(&game);

        assert_json(won, "{'status':'won'}");
        ck_assert_ptr_null(reply_find(won, "record"));
    }
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':0,'records':[]}");
    assert_json(client_get(user, API "/records"), "{'total':0,'records':[]}");
}

START_TEST(games_with_guessing_have_lists_of_their_own)
{
    const reply *end;

    play_ranked_win(user, "'player':'Ada'");
    do {
        test_game game = play_start(user, "player=Bo");

        end = play_to_end(&game);
    } while (reply_int(end, "progress") < 100 || reply_int(end, "stats.bbbv") == 1);
    assert_json(end, "{'record':{'rank':1}}");
    assert_json(client_get(user, API "/records"),
                "{'total':1,'records':[{'player':'Bo','noGuess':false}]}");
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':1,'records':[{'player':'Ada'}]}");
}

START_TEST(a_faster_win_goes_first_and_the_earlier_game_keeps_the_rank_that_it_took)
{
    test_game slow = game_in_play("Slow");
    const reply *fast;
    int slow_ms = 50;

    /* On a busy machine the second game may be the slower: then give it more time to beat. */
    restart_with("--admin-token", ADMIN_TOKEN);
    for (;; slow = game_in_play("Slow")) {
        wait_for_clock(&slow, slow_ms);
        slow_ms = reply_int(play_to_end(&slow), "elapsedMs");
        fast = play_ranked_win(user, "'difficulty':'medium','player':'Fast'");
        if (reply_int(fast, "elapsedMs") < slow_ms)
            break;
        slow_ms *= 4;
        delete_as_admin("player=Slow");
        delete_as_admin("player=Fast");
    }
    assert_json(fast, "{'record':{'rank':1}}");
    assert_json(client_get(user, NO_GUESS_RECORDS),
                "{'records':[{'rank':1,'player':'Fast'},{'rank':2,'player':'Slow'}]}");
    assert_json(play_state(&slow), "{'record':{'rank':1}}");
}

START_TEST(filters_and_pages_keep_the_ranks_and_count_all_that_match)
{
    test_game games[3];

    win_three(games);
    assert_json(client_get(user, NO_GUESS_RECORDS "&player=Bo"),
                "{'total':1,'records':[{'rank':2,'player':'Bo','hintsUsed':1}]}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&maxHints=0"),
                "{'total':2,'records':[{'rank':1},{'rank':3}]}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&maxHints=1&limit=1&offset=1"),
                "{'total':3,'records':[{'rank':2}]}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&maxHints=0&offset=1"),
                "{'total':2,'records':[{'rank':3}]}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&offset=3"), "{'total':3,'records':[]}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&difficulty=Intermediate"), "{'total':3}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&difficulty=hard"), "{'total':0}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&player=%%25"), "{'total':0}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&player=x%%27+OR+%%271%%27=%%271"),
                "{'total':0}");
}

START_TEST(without_a_difficulty_each_list_is_paged_in_turn)
{
    for (int i = 0; i < 2; i++) {
        play_ranked_win(user, "'difficulty':'expert'");
        play_ranked_win(user, "'difficulty':'easy'");
    }
    assert_json(client_get(user, NO_GUESS_RECORDS "&limit=1&offset=1"),
                "{'total':4,'records':[{'difficulty':'easy','rank':2,'player':null},"
                "{'difficulty':'expert','rank':2}]}");
}

START_TEST(a_page_has_ten_records_fastest_first_and_the_earlier_of_a_tie_first)
{
    for (int i = 0; i < 12; i++)
        play_ranked_win(user, "'player':'%d'", 10 + i);
    ck_assert_int_eq(reply_length(client_get(user, NO_GUESS_RECORDS), "records"), 10);
    const reply *all = client_get(user, NO_GUESS_RECORDS "&limit=100");

    ck_assert_int_eq(reply_length(all, "records"), 12);
    for (int i = 1; i < 12; i++) {
        const reply ahead = {.json = json_array_get(reply_find(all, "records"), i - 1)};
        const reply behind = {.json = json_array_get(reply_find(all, "records"), i)};
        int gap_ms = reply_int(&behind, "timeMs") - reply_int(&ahead, "timeMs");

        ck_assert_int_eq(reply_int(&behind, "rank"), i + 1);
        ck_assert_int_ge(gap_ms, 0);
        if (gap_ms == 0)
            ck_assert_str_lt(reply_text(&ahead, "player"), reply_text(&behind, "player"));
    }
}

START_TEST(bad_filters_are_refused)
{
    static const char *const filters[][2] = {
        {"limit", "101"},   {"limit", "0"},         {"offset", "-1"},         {"maxHints", "-1"},
        {"noGuess", "may"}, {"difficulty", "epic"}, {"difficulty", "custom"}, {"page", "2"},
    };

    for (int i = 0; i < LENGTH_OF(filters); i++)
        assert_problem(client_get(user, API "/records?%s=%s", filters[i][0], filters[i][1]), 400,
                       "invalid_request", filters[i][0]);
}

START_TEST(a_winner_can_put_a_name_to_the_record)
{
    test_game game = play_adopt(user, play_ranked_win(user, "'difficulty':'easy'"));

    assert_json(play_with(&game, "/player", "'player':'김철수'"), "{'record':{'rank':1}}");
    assert_json(client_get(user, NO_GUESS_RECORDS "&player=%%EA%%B9%%80%%EC%%B2%%A0%%EC%%88%%98"),
                "{'total':1,'records':[{'player':'김철수'}]}");
}

START_TEST(a_win_faster_than_the_limit_is_no_record)
{
    restart_with("--max-record-speed", "1");
    ck_assert_ptr_null(reply_find(play_ranked_win(user, "'difficulty':'expert'"), "record"));
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':0}");

    restart_with("--max-record-speed", "1000");
    test_game game = game_in_play("Ada");

    wait_for_clock(&game, 216); /* a millisecond for each safe cell */
    assert_json(play_to_end(&game), "{'record':{'rank':1}}");
}

START_TEST(a_full_list_takes_no_slower_win)
{
    restart_with("--max-records", "1");
    test_game slow = game_in_play("Slow");

    wait_for_clock(&slow, reply_int(play_ranked_win(user, "'difficulty':'medium'"), "elapsedMs"));
    ck_assert_ptr_null(reply_find(play_to_end(&slow), "record"));
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':1,'records':[{'player':null}]}");
}

START_TEST(the_admin_removes_records_by_game_or_by_player)
{
    test_game games[3];
    buffer query = {0};

    restart_with("--admin-token", ADMIN_TOKEN);
    win_three(games);
    play_ranked_win(user, "'player':'Bo'");
    buffer_add_format(&query, "watchId=%s", games[0].watch_id);
    assert_status(delete_as_admin(buffer_text(&query)), 204);
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':3}");
    assert_status(delete_as_admin("player=Bo"), 204);
    assert_status(delete_as_admin("player=Nobody"), 204);
    assert_json(play_with(&games[1], "/player", "'player':'Back'"), "{'player':'Back'}");
    assert_json(client_get(user, NO_GUESS_RECORDS),
                "{'total':1,'records':[{'rank':1,'player':'Cy'}]}");
    buffer_free(&query);
}

START_TEST(removing_records_needs_exactly_one_filter)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    play_ranked_win(user, "'difficulty':'easy'");
    assert_problem(delete_as_admin(""), 400, "invalid_request", NULL);
    assert_problem(delete_as_admin("watchId=" UNUSED_ID), 400, "unknown_game", NULL);
    assert_problem(delete_as_admin("player=+"), 400, "invalid_request", NULL);
    assert_problem(delete_as_admin("player=Ada&watchId=" UNUSED_ID), 400, "invalid_request", NULL);
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':1}");
}

START_TEST(removing_records_needs_the_admin_token)
{
    static const char *const wrong[] = {
        NULL,
        "Authorization: Bearer",
        "Authorization: Bearer a-token",
        "Authorization: Bearer " ADMIN_TOKEN "s",
        "Authorization: Basic " ADMIN_TOKEN,
    };

    play_ranked_win(user, "'player':'Ada'");
    assert_problem(delete_as_admin("player=Ada"), 401, "unauthorized", NULL);
    assert_problem(delete_records("player=Ada", "Authorization: Bearer "), 401, "unauthorized",
                   NULL);
    restart_with("--admin-token", ADMIN_TOKEN);
    for (int i = 0; i < LENGTH_OF(wrong); i++) {
        const reply *refused = delete_records("player=Ada", wrong[i]);

        assert_problem(refused, 401, "unauthorized", NULL);
        assert_contains(reply_header(refused, "WWW-Authenticate"), "Bearer");
    }
    assert_problem(delete_records("x=1", NULL), 401, "unauthorized", NULL);
    assert_json(client_get(user, NO_GUESS_RECORDS), "{'total':1}");
    assert_status(delete_records("player=Ada", "authorization: bearer " ADMIN_TOKEN), 204);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "records", a_ranked_win_is_a_record_that_outlasts_a_restart,
        a_loss_or_an_unranked_win_is_no_record, games_with_guessing_have_lists_of_their_own,
        a_faster_win_goes_first_and_the_earlier_game_keeps_the_rank_that_it_took,
        filters_and_pages_keep_the_ranks_and_count_all_that_match,
        without_a_difficulty_each_list_is_paged_in_turn,
        a_page_has_ten_records_fastest_first_and_the_earlier_of_a_tie_first,
        bad_filters_are_refused, a_winner_can_put_a_name_to_the_record,
        a_win_faster_than_the_limit_is_no_record, a_full_list_takes_no_slower_win,
        the_admin_removes_records_by_game_or_by_player, removing_records_needs_exactly_one_filter,
        removing_records_needs_the_admin_token);
}
