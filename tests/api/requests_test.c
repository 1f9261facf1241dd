/* How fields are read: from where, how forgivingly, and what is refused. */
#include "support/fixture.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MAX_BODY_SIZE = 256 * 1024
};

static const reply *start_with(const char *header, const char *body)
{
    return client_send(
        user, &(client_request){.target = API "/start", .headers = LIST(header), .body = body});
}

START_TEST(a_body_is_json_by_its_first_character_whatever_its_type)
{
    const char *body = " \r\n\t{\"difficulty\": \"hard\"}";

    assert_json(start_with("Content-Type: application/json", body), "{'difficulty':'hard'}");
    assert_json(start_with("Content-Type: application/x-www-form-urlencoded", body),
                "{'difficulty':'hard'}");
    assert_json(start_with("Content-Type: text/plain", body), "{'difficulty':'hard'}");
    assert_problem(start_with("Content-Type: text/plain", "[1]"), 400, "invalid_request", NULL);
}

START_TEST(any_other_body_is_a_form)
{
    assert_json(start_with("Content-Type: application/json", "difficulty=hard&noGuess=true"),
                "{'difficulty':'hard','noGuess':true}");
    assert_json(client_post(user, API "/start", "player=A+b%%26c%%3D%%EA%%B9%%80"),
                "{'player':'A b&c=김'}");
    assert_json(client_post(user, API "/start", "rows=3&cols=4&mines=2\r\n"), "{'mines':2}");
}

START_TEST(an_empty_body_has_no_fields)
{
    const client_request no_body = {.method = "POST", .target = API "/start"};

    assert_json(client_send(user, &no_body), "{'difficulty':'easy'}");
    assert_json(start_with("Content-Type: application/json", ""), "{'difficulty':'easy'}");
    assert_json(start_with("Content-Type: application/json", " \r\n"), "{'difficulty':'easy'}");
}

START_TEST(the_query_and_the_body_give_fields_together)
{
    assert_json(client_post(user, API "/start?rows=3&player=A%20b", "{'cols':4,'mines':2}"),
                "{'rows':3,'cols':4,'mines':2,'player':'A b'}");
    assert_json(client_post(user, API "/start?rows=3&cols=4", "mines=2"), "{'rows':3,'mines':2}");
}

START_TEST(the_same_field_twice_is_refused)
{
    assert_problem(client_post(user, API "/start?seed=a", "{'seed':'a'}"), 400, "invalid_request",
                   "seed");
    assert_problem(client_post(user, API "/start?seed=a&seed=b", "{}"), 400, "invalid_request",
                   "seed");
    assert_problem(client_post(user, API "/start", "seed=a&seed=a"), 400, "invalid_request",
                   "seed");
    assert_problem(client_post(user, API "/start", "{'seed':'a','seed':'b'}"), 400,
                   "invalid_request", "seed");
}

START_TEST(lists_need_json)
{
    static const bad_body layouts[] = {{"layout=..*", "layout"}, {"{'layout':'..*'}", "layout"}};
    static const bad_body boards[] = {{"board=1%23&mines=1", "board"}};
    static const bad_body batches[] = {{"gameId=" UNUSED_ID "&moves=dig", "moves"}};

    assert_all_refused(NULL, "/start", layouts);
    assert_all_refused(NULL, "/analyze", boards);
    assert_all_refused(NULL, "/moves", batches);
}

START_TEST(ordinary_sloppiness_gives_the_clean_result)
{
    assert_json(client_post(user, API "/start", "\xEF\xBB\xBF{\r\n'difficulty':'hard'\r\n}\r\n"),
                "{'difficulty':'hard'}");
    assert_json(client_post(user, API "/start",
                            "\xEF\xBB\xBF"
                            "difficulty=hard"),
                "{'difficulty':'hard'}");
    assert_json(client_post(user, API "/start/", "{'difficulty':' Expert'}"),
                "{'difficulty':'expert'}");
    assert_json(client_post(user, API "/start", "{'rows':'3','cols':4.0,'mines':2e0}"),
                "{'rows':3,'cols':4,'mines':2}");
    assert_json(client_post(user, API "/start", "rows=3.0&cols=4&mines=2"), "{'rows':3}");
    assert_json(client_post(user, API "/start", "{'noGuess':'true','ranked':'false'}"),
                "{'noGuess':true,'ranked':false}");
    assert_json(client_post(user, API "/start", "{'game':'MINESWEEPER ','firstDig':'Safe'}"),
                "{'game':'minesweeper','ranked':false}");
    assert_json(client_post(user, API "/start", "{'seed':null,'rows':null,'mark':null}"),
                "{'difficulty':'easy','ranked':true}");
    assert_json(client_get(user, "/healthz/"), "{'status':'ok'}");
}

START_TEST(ids_and_named_values_take_any_case_and_outer_spaces)
{
    test_game game = small_game_in_play();
    test_game loud = game;

    for (int i = 0; i < PLAY_ID_SIZE; i++) {
        loud.id[i] = (char)toupper(game.id[i]);
        loud.watch_id[i] = (char)toupper(game.watch_id[i]);
    }
    assert_json(
        client_post(user, API "/flag", "{'gameId':' %s ','row':0,'col':2,'mark':' FLAG'}", loud.id),
        "{'gameId':'%s','minesLeft':1}", game.id);
    assert_json(client_get(user, API "/state?watchId=%%20%s+", loud.watch_id), "{'watchId':'%s'}",
                game.watch_id);
    assert_json(play_with(&game, "/moves",
                          "'view':'Changes ','moves':[{'action':' Dig','row':'1','col':2.0,"
                          "'mark':null}]"),
                "{'changes':[[1,2,'2']]}");
}

START_TEST(anything_ambiguous_is_refused_by_name)
{
    static const bad_body digs[] = {
        {"'row':1", "col"},
        {"'col':1", "row"},
        {"'row':null,'col':1", "row"},
        {"'row':1,'col':2,'x':1", "x"},
        {"'row':1,'col':2,'mark':'flag'", "mark"},
        {"'row':1.5,'col':2", "row"},
        {"'row':'1.5','col':2", "row"},
        {"'row':true,'col':2", "row"},
        {"'row':'','col':2", "row"},
        {"'row':'1x','col':2", "row"},
        {"'row':'0x1','col':2", "row"},
        {"'row':'1 1','col':2", "row"},
        {"'row':'nan','col':2", "row"},
        {"'row':[1],'col':2", "row"},
        {"'row':{},'col':2", "row"},
        {"'row':-1,'col':2", "row"},
        {"'row':1,'col':4294967299", "col"},
        {"'row':1,'col':'4294967299'", "col"},
        {"'row':1,'col':'18446744073709551619'", "col"},
        {"'row':1,'col':18446744073709551619", "col"},
        {"'row':1,'col':1e300", "col"},
        {"'row':1,'col':2,'version':-1", "version"},
        {"'row':1,'col':2,'view':'all'", "view"},
        {"'row':1,'col':2,'lang':'xx'", "lang"},
        {"'row':1,'col':2,'format':'xml'", "format"},
    };
    static const bad_body starts[] = {
        {"{'dificulty':'easy'}", "dificulty"}, {"dificulty=easy", "dificulty"},
        {"{'difficulty':1}", "difficulty"},    {"{'noGuess':'perhaps'}", "noGuess"},
        {"{'noGuess':2}", "noGuess"},          {"player=%FF", "player"},
        {"player=%ED%A0%80", "player"},        {"player=a%00b", "player"},
        {"difficulty=easy%00", "difficulty"},  {"{'difficulty':'easy\\u0000'}", NULL},
        {"{'player':'\xFF'}", NULL},           {"%FF=1", NULL},
    };
    test_game game = small_game_in_play();

    assert_all_refused(&game, "/dig", digs);
    assert_all_refused(NULL, "/start", starts);
    assert_problem(client_post(user, API "/dig", "{'row':0,'col':0}"), 400, "invalid_request",
                   "gameId");
    assert_problem(client_get(user, API "/difficulties?x=1"), 400, "invalid_request", "x");
    assert_json(play_state(&game), "{'version':1,'board':['01##','02##','01##']}");
}

START_TEST(an_unknown_name_comes_back_as_text)
{
    assert_problem(client_post(user, API "/start", "%%22%%5C%%0A%%3Cb%%3E=1"), 400,
                   "invalid_request", "\"\\\n<b>");
}

START_TEST(the_cache_busting_parameter_is_ignored)
{
    assert_status(client_get(user, API "/difficulties?_=1700000000000"), 200);
    assert_json(client_post(user, API "/start?_=1", "{}"), "{'status':'ready'}");
}

START_TEST(a_syntax_error_gives_its_line_and_column)
{
    const reply *refused = client_post(user, API "/start", "{\n'rows': 3,\n    ]");

    assert_problem(refused, 400, "invalid_request", NULL);
    assert_contains(reply_text(refused, "detail"), "line 3");
    assert_contains(reply_text(refused, "detail"), "column 5");
    assert_problem(client_post(user, API "/start", "{} {}"), 400, "invalid_request", NULL);
    assert_problem(client_post(user, API "/start", "{'rows':"), 400, "invalid_request", NULL);
}

START_TEST(json_with_text_before_it_is_refused_as_that)
{
    /* The first is what curl sends from the Windows command prompt, which keeps single quotes. */
    static const char *const bodies[] = {"'{difficulty:easy}'", "```json\n{\"rows\": 3}\n```"};

    for (int i = 0; i < LENGTH_OF(bodies); i++) {
        const reply *refused = client_post(user, API "/start", "%s", bodies[i]);

        assert_problem(refused, 400, "invalid_request", NULL);
        assert_contains(reply_text(refused, "detail"), "looks like JSON");
    }
}

START_TEST(a_compressed_body_is_known_by_its_bytes_and_not_by_its_header)
{
    for (const char *const *body = LIST("\x1f\x8b\x08\x08", "\x78\x9c\xab\xae", "\x28\xb5\x2f\xfd");
         *body; body++) {
        const reply *refused = start_with("Content-Type: text/plain", *body);

        assert_problem(refused, 400, "invalid_request", NULL);
        assert_contains(reply_text(refused, "detail"), "compressed");
    }
    assert_json(start_with("Content-Encoding: gzip, deflate", "difficulty=hard"),
                "{'difficulty':'hard'}");
}

START_TEST(a_multipart_body_is_refused_as_that)
{
    const reply *refused = start_with("Content-Type: multipart/form-data; boundary=x",
                                      "--x\r\nContent-Disposition: form-data; name=\"rows\"\r\n"
                                      "\r\n3\r\n--x--\r\n");

    assert_problem(refused, 400, "invalid_request", NULL);
    assert_contains(reply_text(refused, "detail"), "multipart");
}

START_TEST(a_body_may_be_256_kib_and_no_more)
{
    char *body = allocated(malloc(MAX_BODY_SIZE + 1));
    client_request request = {.target = API "/start", .body = body, .size = MAX_BODY_SIZE};

    memset(body, ' ', MAX_BODY_SIZE + 1);
    body[0] = '{';
    body[1] = '}';
    assert_status(client_send(user, &request), 200);
    request.size++;
    assert_problem(client_send(user, &request), 413, "too_large", NULL);
    memset(body, '[', MAX_BODY_SIZE);
    request.size--;
    assert_problem(client_send(user, &request), 400, "invalid_request", NULL);
    free(body);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "requests", a_body_is_json_by_its_first_character_whatever_its_type,
        any_other_body_is_a_form, an_empty_body_has_no_fields,
        the_query_and_the_body_give_fields_together, the_same_field_twice_is_refused,
        lists_need_json, ordinary_sloppiness_gives_the_clean_result,
        ids_and_named_values_take_any_case_and_outer_spaces, anything_ambiguous_is_refused_by_name,
        an_unknown_name_comes_back_as_text, the_cache_busting_parameter_is_ignored,
        a_syntax_error_gives_its_line_and_column, json_with_text_before_it_is_refused_as_that,
        a_compressed_body_is_known_by_its_bytes_and_not_by_its_header,
        a_multipart_body_is_refused_as_that, a_body_may_be_256_kib_and_no_more);
}
