/* The language of messages, and the choice between JSON and text. */
#include "support/fixture.h"

#define KOREAN_UNKNOWN_GAME "존재하지 않는 게임 ID입니다."
#define NO_GAME API "/state?gameId=" UNUSED_ID

static const reply *get_with(const char *target, const char *header)
{
    return client_send(user, &(client_request){.target = target, .headers = LIST(header)});
}

static bool is_korean(const reply *answer)
{
    /* Hangul syllables begin with these bytes in UTF-8, and emoji do not. */
    return strpbrk(reply_text(answer, "message"), "\xEA\xEB\xEC\xED") != NULL;
}

START_TEST(the_field_chooses_the_language_then_the_header_then_the_server)
{
    ck_assert(!is_korean(client_get(user, NO_GAME)));
    ck_assert_str_eq(reply_text(client_get(user, NO_GAME "&lang=ko"), "message"),
                     KOREAN_UNKNOWN_GAME);
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: ko")));
    ck_assert(!is_korean(get_with(NO_GAME "&lang=EN", "Accept-Language: ko")));

    restart_with("--lang", "ko");
    ck_assert(is_korean(client_get(user, NO_GAME)));
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: fr")));
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: *")));
    ck_assert(!is_korean(get_with(NO_GAME, "Accept-Language: en-GB")));
}

START_TEST(accept_language_is_read_with_its_weights)
{
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: ko-KR,ko;q=0.9,en-US;q=0.8")));
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: en;q=0.2, KO;q=0.7")));
    ck_assert(is_korean(get_with(NO_GAME, "Accept-Language: fr, ko;q=0.5")));
    ck_assert(!is_korean(get_with(NO_GAME, "Accept-Language: en-US,en;q=0.9,ko;q=0.8")));
    ck_assert(!is_korean(get_with(NO_GAME, "Accept-Language: ko;q=0")));
    ck_assert(!is_korean(get_with(NO_GAME, "Accept-Language: kok")));
}

START_TEST(every_kind_of_message_has_its_korean)
{
    const reply *started = client_post(user, API "/start", "{" SMALL_LAYOUT ",'lang':'ko'}");
    test_game game = play_adopt(user, started);
    test_game won = small_game_in_play();

    ck_assert(is_korean(started));
    ck_assert_str_eq(reply_text(play_with(&game, "/hint", "'lang':'ko'"), "message"),
                     "먼저 칸을 하나 클릭하세요!");
    play_dig(&game, 0, 0);
    ck_assert(is_korean(play_with(&game, "/hint", "'lang':'ko','explain':true")));
    ck_assert(is_korean(play_with(&game, "/hint", "'lang':'ko'")));
    ck_assert(is_korean(play_with(&game, "/resign", "'lang':'ko'")));
    ck_assert(is_korean(play_with(&game, "/resign", "'lang':'ko'")));
    ck_assert(!is_korean(small_game_win(&won)));
    ck_assert(is_korean(client_get(user, API "/state?gameId=%s&lang=ko", won.id)));
    ck_assert(is_korean(client_get(user, "/nowhere?lang=ko")));
    ck_assert(is_korean(get_with("/nowhere", "Accept-Language: ko")));
}

START_TEST(a_refusal_is_in_the_language_asked_for_wherever_the_field_stands)
{
    ck_assert(is_korean(client_post(user, API "/start", "{'x':1,'lang':'ko'}")));
    ck_assert(is_korean(client_post(user, API "/start", "rows=many&lang=ko")));
    ck_assert(is_korean(client_post(user, API "/start?lang=ko", "{")));
}

START_TEST(every_route_takes_a_language)
{
    static const char *const targets[] = {
        "/",        "/openapi.yaml",     "/healthz",     "/readyz",
        "/metrics", API "/difficulties", API "/records",
    };

    for (int i = 0; i < LENGTH_OF(targets); i++)
        assert_status(client_get(user, "%s?lang=ko", targets[i]), 200);
}

static void assert_text(const reply *answer, const char *part)
{
    assert_status(answer, 200);
    assert_header(answer, "Content-Type", "text/plain; charset=utf-8");
    assert_contains(answer->body, part);
    ck_assert_int_eq(answer->body[answer->size - 1], '\n');
}

START_TEST(the_text_format_shows_the_board_the_ids_and_the_counters)
{
    test_game game = small_game_in_play();
    const reply *text = play_with(&game, "/flag", "'row':0,'col':2,'format':'text'");

    assert_text(text, game.id);
    assert_contains(text->body, game.watch_id);
    assert_contains(text->body, "playing");
    assert_contains(text->body, "minesLeft 1  opened 6  progress 60%  score 11  hintsLeft 3\n");
    assert_contains(text->body, "1 F #");
    assert_contains(text->body, "2 # #");
}

START_TEST(every_route_with_a_state_or_records_has_a_text_format)
{
    test_game game = small_game_in_play();
    test_game number = play_start(user, "{'game':'number'}");

    assert_text(client_post(user, API "/start?format=text", "{}"), "ready");
    assert_text(client_post(user, API "/import?format=text", "*.\n..\n"), "ready");
    assert_text(play_with(&game, "/dig", "'row':0,'col':0,'format':'text'"), game.id);
    assert_text(play_with(&game, "/chord", "'row':0,'col':0,'format':'text'"), game.id);
    assert_text(play_with(&game, "/moves",
                          "'moves':[{'action':'dig','row':0,'col':0}],"
                          "'format':'text'"),
                game.id);
    assert_text(play_with(&game, "/hint", "'format':'text','explain':true"), "because (0, 1)");
    assert_text(play_with(&game, "/player", "'player':'Ada','format':'text'"), "Ada");
    assert_text(play_with(&game, "/resign", "'format':'text'"), "lost");
    assert_text(client_get(user, API "/state?gameId=%s&format=text", game.id), game.id);
    assert_text(client_get(user, API "/state?gameId=%s&format=text", number.id), number.id);

    const reply *won = play_ranked_win(user, "'player':'김철수'");
    const reply *table = client_get(user, API "/records?noGuess=true&format=text");

    assert_text(table, "김철수");
    assert_contains(table->body, reply_text(won, "watchId"));
}

START_TEST(an_accept_header_gets_text_only_if_it_prefers_it)
{
    static const char *const for_text[] = {
        "Accept: text/plain",
        "Accept: text/plain, application/json;q=0.9",
        "Accept: application/json;q=0.1, text/*",
        "Accept: TEXT/PLAIN; charset=utf-8, */*;q=0.5",
    };
    static const char *const for_json[] = {
        "Accept: */*",
        "Accept: application/json, text/plain, */*",
        "Accept: text/plain;q=0.5, */*",
        "Accept: text/plain;q=0",
        "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    };

    for (int i = 0; i < LENGTH_OF(for_text); i++)
        require(reply_has_type(get_with(API "/records", for_text[i]), "text/plain"), "%s",
                for_text[i]);
    for (int i = 0; i < LENGTH_OF(for_json); i++)
        require(reply_has_type(get_with(API "/records", for_json[i]), "application/json"), "%s",
                for_json[i]);
    assert_json(get_with(API "/records?format=json", "Accept: text/plain"), "{'total':0}");
}

START_TEST(errors_are_always_json)
{
    assert_problem(client_get(user, NO_GAME "&format=text"), 400, "unknown_game", NULL);
    assert_problem(get_with(NO_GAME, "Accept: text/plain"), 400, "unknown_game", NULL);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "language", the_field_chooses_the_language_then_the_header_then_the_server,
        accept_language_is_read_with_its_weights, every_kind_of_message_has_its_korean,
        a_refusal_is_in_the_language_asked_for_wherever_the_field_stands,
        every_route_takes_a_language, the_text_format_shows_the_board_the_ids_and_the_counters,
        every_route_with_a_state_or_records_has_a_text_format,
        an_accept_header_gets_text_only_if_it_prefers_it, errors_are_always_json);
}
