/* Accounts: their tokens, their names, and their end. */
#include "support/fixture.h"
#include "support/member.h"

#define STRANGERS_TOKEN "msa_00000000000000000000000000"

static const reply *make_named(const char *name)
{
    return client_post(user, API "/accounts", "{'name':'%s'}", name);
}

START_TEST(an_account_is_made_with_nothing_and_read_by_its_token_id_or_name)
{
    const reply *made = client_post(user, API "/accounts", "%s", "");
    member ada = member_of(made);

    assert_json(made, "{'name':null,'bot':false,'standing':'ok','statistics':[]}");
    ck_assert_int_eq(strncmp(ada.token, "msa_", 4), 0);
    assert_problem(client_get(user, API "/account"), 401, "unauthorized", NULL);
    assert_json(client_post(as_member(user, &ada), API "/account", "name=+Ada+"), "{'name':'Ada'}");
    daemon_restart(server);

    const reply *own = client_get(user, API "/account");
    assert_json(own, "{'accountId':'%s','createdAt':'%s'}", ada.id, reply_text(made, "createdAt"));
    ck_assert_ptr_null(reply_find(own, "token"));
    client_authorize(user, NULL);
    assert_json(client_get(user, API "/account?accountId=%s", ada.id), "{'name':'Ada'}");
    assert_json(client_get(user, API "/account?name=a+DA"), "{'accountId':'%s'}", ada.id);
    assert_problem(client_get(user, API "/account?name=Bo"), 400, "unknown_account", "name");
    assert_problem(client_get(user, API "/account?accountId=" UNUSED_ID), 400, "unknown_account",
                   "accountId");
    assert_problem(client_get(user, API "/account?accountId=7"), 400, "unknown_account", NULL);
    assert_contains(client_get(user, API "/account?accountId=Ada")->body, "is not a UUID");
    assert_contains(client_get(user, API "/games")->body, "Give an accountId");
}

START_TEST(an_unknown_token_is_refused_only_where_a_token_is_taken)
{
    test_game game = small_game_in_play();

    for (const char *const *token = LIST(STRANGERS_TOKEN, "msa_short"); *token; token++) {
        client_authorize(user, *token);
        const reply *refused = client_post(user, API "/start", "{}");

        assert_problem(refused, 401, "unauthorized", NULL);
        assert_header(refused, "www-authenticate", "Bearer");
        assert_problem(client_get(user, API "/leaderboard"), 401, "unauthorized", NULL);
        assert_status(play_flag(&game, 0, 2), 200);
        assert_status(client_get(user, API "/records"), 200);
    }
    client_authorize(user, "a-proxy's-own");
    const reply *started = client_post(user, API "/start", "{}");
    assert_status(started, 200);
    ck_assert_ptr_null(reply_find(started, "accountId"));
}

START_TEST(names_that_read_the_same_are_the_same)
{
    member ada = member_join(user, "'name':'Ada'");

    for (const char *const *name = LIST("ADA", "A\\u200bda", "Ａｄａ", "A d\\u2800a", "𝐀da"); *name;
         name++)
        assert_problem(make_named(*name), 409, "name_taken", "name");
    assert_json(client_post(user, API "/account", "name=ADA"), "{'name':'ADA'}");

    member_join(user, "'name':'Jose\\u0301'");
    assert_json(client_get(user, API "/account"), "{'name':'José'}");
    assert_problem(client_post(user, API "/account", "name=ada"), 409, "name_taken", "name");
    assert_json(client_get(user, API "/account?name=JOS%%C3%%89"), "{'name':'José'}");

    /* An iota below a letter folds to a letter, so the accent after it must be placed first. */
    member_join(user, "'name':'\\u1fb3\\u0301'");
    assert_problem(make_named("\\u1fb4"), 409, "name_taken", "name");

    assert_status(client_post(as_member(user, &ada), API "/account", "name=Lovelace"), 200);
    assert_status(make_named("ada"), 200);
}

START_TEST(a_name_is_visible_short_and_in_one_alphabet_a_word)
{
    for (const char *const *name =
             LIST("\\u0410da", "Ad\\u200b\\u03b1", "\\u0410\\u217e\\u0430", "\\u041e\\u2019Neil",
                  "\\u0410\\u200ada", "\\u3164", "\\u2800 \\u200d", "", "A\\tda",
                  "a234567890123456789012345");
         *name; name++)
        assert_problem(make_named(*name), 400, "invalid_request", "name");
    for (const char *const *name =
             LIST("Ада", "Ada Иванова", "Игрок№1", "Иван™", "Ivan(Иван)", "Petr_Пётр", "지뢰왕 Kim",
                  "💣", "=1+1", "<b>", "a23456789012345678901234");
         *name; name++)
        assert_json(make_named(*name), "{'name':'%s'}", *name);
    assert_json(client_post(user, API "/accounts", "name=%%27;+--"), "{'name':'%s'}", "'; --");
}

START_TEST(a_player_is_kept_as_nfc_and_found_by_either_spelling)
{
    const char *decomposed = "\\u1112\\u1161\\u11ab";
    buffer longest = {0};

    assert_json(play_ranked_win(user, "'player':'%s'", decomposed), "{'player':'한'}");
    assert_json(client_get(user, API "/records?noGuess=true&player=%%ED%%95%%9C"), "{'total':1}");
    assert_json(
        client_get(user, API "/records?noGuess=true&player=%%E1%%84%%92%%E1%%85%%A1%%E1%%86%%AB"),
        "{'total':1}");
    assert_json(client_post(user, API "/start", "{'player':'\\u3164'}"), "{'player':null}");

    for (int i = 0; i < 32; i++)
        buffer_add_text(&longest, decomposed);
    assert_status(client_post(user, API "/start", "{'player':'%s'}", buffer_text(&longest)), 200);
    assert_problem(client_post(user, API "/start", "{'player':'%sa'}", longest.data), 400,
                   "invalid_request", "player");
    buffer_free(&longest);
}

START_TEST(the_old_token_works_until_the_new_one_is_used)
{
    member first = member_join(user, "'name':'Ada'");
    test_game earlier = play_start(user, "{}");
    member lost = member_of(client_post(user, API "/account/token", "{}"));
    member second = member_of(client_post(user, API "/account/token", "{}"));

    assert_status(client_get(user, API "/account"), 200);
    assert_status(client_get(as_member(user, &lost), API "/account"), 401);
    assert_json(client_get(as_member(user, &second), API "/games"), "{'games':[{'gameId':null}]}");
    assert_status(client_get(as_member(user, &first), API "/account"), 401);
    assert_status(play_dig(&earlier, 0, 0), 200);
}

START_TEST(the_admin_replaces_a_lost_token_and_nobody_else_can)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");

    member_join(user, "'name':'Bo'");
    assert_problem(client_post(user, API "/account/token", "accountId=%s", ada.id), 403,
                   "not_allowed", "accountId");
    assert_problem(client_delete(user, API "/account?accountId=%s", ada.id), 403, "not_allowed",
                   NULL);
    client_authorize(user, "a mistyped admin token");
    const reply *refused = client_post(user, API "/account/token", "accountId=%s", ada.id);
    assert_status(refused, 401);
    assert_contains(refused->body, "the admin token");
    client_authorize(user, ADMIN_TOKEN);
    assert_problem(client_post(user, API "/account/token", "{}"), 400, "invalid_request",
                   "accountId");
    ada = member_of(client_post(user, API "/account/token", "accountId=%s", ada.id));
    assert_json(client_get(as_member(user, &ada), API "/account"), "{'name':'Ada'}");

    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/account?accountId=%s", ada.id), 204);
    assert_problem(client_delete(user, API "/account?accountId=%s", ada.id), 400, "unknown_account",
                   NULL);
    assert_contains(daemon_log(server), "the admin erased an account");
}

START_TEST(erasing_an_account_takes_its_games_records_and_places_and_frees_its_name)
{
    restart_with(ANY_SPEED);
    member bo = member_join(user, "'name':'Bo'");
    member_win(user, 0);
    member ada = member_join(user, "'name':'Ada'");
    test_game won = play_adopt(user, member_win(user, 0));
    test_game in_play = member_game_in_play(user);
    wire *watching = client_watch(user, in_play.watch_id);

    ck_assert_ptr_nonnull(wire_read_event(watching));
    assert_status(client_delete(user, API "/account"), 204);
    ck_assert_ptr_null(wire_read_event(watching));
    wire_close(watching);
    assert_status(client_get(user, API "/account"), 401);
    for (int start = 0; start < 2; start++) {
        as_member(user, &bo);
        assert_problem(play_dig(&in_play, 0, 0), 400, "unknown_game", NULL);
        assert_problem(play_state(&won), 400, "unknown_game", NULL);
        assert_problem(client_get(user, API "/games?accountId=%s", ada.id), 400, "unknown_account",
                       NULL);
        assert_json(client_get(user, API "/records?" MEMBER_GAME),
                    "{'total':1,'records':[{'rank':1,'player':'Bo'}]}");
        assert_json(client_get(user, API "/leaderboard?" MEMBER_GAME "&period=month"),
                    "{'total':1,'you':{'rank':1}}");
        daemon_restart(server);
    }
    assert_status(make_named("Ada"), 200);
}

static const reply *read_cookie(const char *cookie, const char *site)
{
    return client_send(
        user, &(client_request){.target = API "/account/cookie", .headers = LIST(cookie, site)});
}

START_TEST(a_cookie_keeps_the_token_for_the_page_and_authorizes_nothing)
{
    member ada = member_join(user, "'name':'Ada'");
    const reply *set = client_post(user, API "/account/cookie", "{}");
    const char *header = allocated((void *)reply_header(set, "set-cookie"));
    buffer cookie = {0};

    assert_contains(header, "; HttpOnly; SameSite=Strict");
    buffer_add_format(&cookie, "Cookie: a=b; %.*s", (int)strcspn(header, ";"), header);
    client_authorize(user, NULL);
    assert_json(read_cookie(buffer_text(&cookie), "Sec-Fetch-Site: same-origin"), "{'token':'%s'}",
                ada.token);
    assert_json(read_cookie(cookie.data, "Sec-Fetch-Site: same-site"), "{'token':null}");
    assert_header(read_cookie(cookie.data, "Origin: https://other.example"),
                  "access-control-allow-credentials", NULL);
    assert_status(client_send(user, &(client_request){.method = "DELETE",
                                                      .target = API "/account",
                                                      .headers = LIST(cookie.data)}),
                  401);
    assert_contains(reply_header(client_delete(user, API "/account/cookie"), "set-cookie"),
                    "Max-Age=0");
    buffer_free(&cookie);
}

START_TEST(a_club_lets_only_its_admin_make_accounts)
{
    restart_with("--accounts", "admin", "--admin-token", ADMIN_TOKEN, "--analysis", "off",
                 "--utc-offset", "-03:30");
    assert_json(client_get(user, API "/features"),
                "{'accounts':'admin','analysis':false,'utcOffset':'-03:30'}");
    assert_problem(make_named("Ada"), 403, "not_allowed", NULL);
    assert_problem(client_post(user, API "/analyze", "{'board':['1#'],'mines':1}"), 403,
                   "not_allowed", NULL);
    client_authorize(user, ADMIN_TOKEN);
    member_join(user, "'name':'Ada'");
    assert_json(client_post(user, API "/start", "{}"), "{'player':'Ada'}");
}

START_TEST(with_accounts_off_their_routes_are_closed_and_tokens_ignored)
{
    member_join(user, "'name':'Ada'");
    restart_with("--accounts", "off");
    for (const char *const *route = LIST("/account", "/games", "/leaderboard"); *route; route++)
        assert_problem(client_get(user, API "%s", *route), 403, "not_allowed", NULL);
    assert_problem(make_named("Bo"), 403, "not_allowed", NULL);
    assert_json(client_post(user, API "/start", "player=Bo"), "{'player':'Bo'}");
    client_authorize(user, STRANGERS_TOKEN);
    assert_status(client_post(user, API "/start", "{}"), 200);
}

START_TEST(at_the_limit_no_account_in_use_gives_way)
{
    restart_with("--max-accounts", "2");
    member_join(user, "'name':'Ada'");
    member_join(user, "'name':'Bo'");
    assert_problem(make_named("Cy"), 503, "server_full", NULL);
    assert_status(client_delete(user, API "/account"), 204);
    assert_status(make_named("Cy"), 200);
}

START_TEST(a_token_that_is_being_signed_out_cannot_get_another)
{
    wire *first_use = wire_open(server->port);
    wire *renewal = wire_open(server->port);

    for (int i = 0; i < 100; i++) {
        member old = member_join(user, "'bot':true");
        member next = member_of(client_post(user, API "/account/token", "{}"));

        member_send(first_use, &next, API "/start", "{}");
        member_send(renewal, &old, API "/account/token", "{}");
        ck_assert_int_eq(wire_read_reply(first_use)->status + wire_read_reply(renewal)->status,
                         200 + 401);
    }
    wire_close(first_use);
    wire_close(renewal);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "accounts", an_account_is_made_with_nothing_and_read_by_its_token_id_or_name,
        an_unknown_token_is_refused_only_where_a_token_is_taken,
        names_that_read_the_same_are_the_same, a_name_is_visible_short_and_in_one_alphabet_a_word,
        a_player_is_kept_as_nfc_and_found_by_either_spelling,
        the_old_token_works_until_the_new_one_is_used,
        the_admin_replaces_a_lost_token_and_nobody_else_can,
        erasing_an_account_takes_its_games_records_and_places_and_frees_its_name,
        a_cookie_keeps_the_token_for_the_page_and_authorizes_nothing,
        a_club_lets_only_its_admin_make_accounts,
        with_accounts_off_their_routes_are_closed_and_tokens_ignored,
        at_the_limit_no_account_in_use_gives_way,
        a_token_that_is_being_signed_out_cannot_get_another);
}
