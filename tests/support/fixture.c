#include "support/fixture.h"

#include <stdlib.h>

test_daemon *server;
client *user;

static void set_up(void)
{
    server = daemon_start(NULL);
    user = server->client;
}

static void tear_down(void)
{
    daemon_stop(server);
}

Suite *fixture_suite_of(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *test_case = suite_add_case(suite, name);

    tcase_add_checked_fixture(test_case, set_up, tear_down);
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    return suite;
}

void fixture_restart(const char *const *args)
{
    server->options.args = args;
    daemon_restart(server);
}

static const reply *post_bad_body(const test_game *game, const char *route, const char *body)
{
    char *fields = with_double_quotes(body);
    buffer target = {0};

    buffer_add_format(&target, API "%s", route);
    const reply *answer = game ? play_with(game, route, "%s", fields)
                               : client_post(user, buffer_text(&target), "%s", fields);

    buffer_free(&target);
    free(fields);
    return answer;
}

void fixture_refuse(const test_game *game, const char *route, const bad_body *bodies, int count)
{
    for (const bad_body *bad = bodies; bad < bodies + count; bad++) {
        const reply *answer = post_bad_body(game, route, bad->body);
        const char *field = json_string_value(reply_find(answer, "field"));

        require(answer->status == 400 && (!bad->field || (field && strcmp(field, bad->field) == 0)),
                "%s with %s should be refused, naming %s; got %d %s", route, bad->body,
                bad->field ? bad->field : "any field", answer->status, answer->body);
        assert_problem(answer, 400, "invalid_request", bad->field);
    }
}

test_game small_game_in_play(void)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_json(play_dig(&game, 0, 0), "{'status':'playing','board':['01##','02##','01##']}");
    return game;
}

const reply *small_game_win(const test_game *game)
{
    play_dig(game, 1, 2);
    play_dig(game, 0, 3);
    play_dig(game, 1, 3);
    const reply *end = play_dig(game, 2, 3);

    assert_json(end, "{'status':'won','board':['01F1','0222','01F1']}");
    return end;
}

void wait_for_clock(const test_game *game, int elapsed_ms)
{
    eventually(reply_int(play_state(game), "elapsedMs") > elapsed_ms);
}

bool replies_agree(const reply *a, const reply *b, const char *path)
{
    require(reply_find(a, path), "there is no %s in %s", path, a->body);
    require(reply_find(b, path), "there is no %s in %s", path, b->body);
    return json_equal(reply_find(a, path), reply_find(b, path));
}
