/* The long body of a client with a rate is read on a worker, and answered as a short one is. */
#include "base/pool.h"
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

#include <stdio.h>

enum {
    PADDING = 2000,
    CROWD = POOL_OWNER_LIMIT + 50,
};

static const char *const from_afar[] = {"X-Forwarded-For: 192.0.2.1", NULL};

static test_daemon *server;
static client *user;
static buffer body;

static void set_up(void)
{
    server = daemon_start(
        &(daemon_options){.args = LIST("--threads", "1", "--trusted-proxy", "127.0.0.1")});
    user = server->client;
}

static void tear_down(void)
{
    buffer_free(&body);
    daemon_stop(server);
}

/* The request lasts until the next is made. */
static client_request padded(const char *target, const char *text, int padding)
{
    buffer_free(&body);
    buffer_add_format(&body, "%s%*s", text, padding, "");
    return (client_request){.target = target, .headers = from_afar, .body = buffer_text(&body)};
}

static client_request padded_batch(const test_game *game, int padding)
{
    char text[200];

    (void)snprintf(text, sizeof text,
                   "{\"gameId\":\"%s\",\"moves\":[{\"action\":\"flag\",\"row\":0,\"col\":0}]}",
                   game->id);
    return padded(API "/moves", text, padding);
}

static const reply *ask(client_request request)
{
    return client_send(user, &request);
}

START_TEST(only_a_long_body_from_a_client_with_a_rate_goes_to_a_worker)
{
    test_game game = play_start(user, "{}");
    client_request local = padded_batch(&game, PADDING);

    local.headers = NULL;
    assert_json(ask(local), "{'version':1}");
    assert_json(ask(padded_batch(&game, 0)), "{'version':2}");
    ck_assert_int_eq(metric_tasks_done(user), 0);
    assert_json(ask(padded_batch(&game, PADDING)), "{'version':3}");
    eventually(metric_tasks_done(user) == 1);
    assert_json(ask(padded(API "/import", "*..\n...\n", PADDING)), "{'mines':1}");
    eventually(metric_tasks_done(user) == 2);
}

START_TEST(a_fault_in_a_long_body_is_named_in_the_language_that_it_asks_for)
{
    const reply *refused = ask(padded(
        API "/moves",
        "{\"gameId\":\"x\",\"moves\":[{\"action\":\"dig\",\"row\":0}],\"lang\":\"ko\"}", PADDING));

    assert_problem(refused, 400, "invalid_request", "moves[0].col");
    assert_contains(reply_text(refused, "message"), "요");

    client_authorize(user, "msa_unknown");
    refused = ask(padded(API "/start", "{\"lang\":\"ko\"}", PADDING));
    assert_problem(refused, 401, "unauthorized", NULL);
    assert_contains(reply_text(refused, "message"), "로그인");
}

START_TEST(more_long_bodies_than_the_workers_have_room_for_are_all_served)
{
    test_game game = play_start(user, "{}");
    client_request moves = padded_batch(&game, PADDING);
    wire *callers[CROWD];

    daemon_send_at_once(server, &moves, callers, CROWD);
    for (int i = 0; i < CROWD; i++) {
        assert_status(wire_read_reply(callers[i]), 200);
        wire_close(callers[i]);
    }
    ck_assert_int_lt(metric_tasks_done(user), CROWD);
}

START_TEST(the_server_stops_cleanly_while_long_bodies_of_callers_who_have_gone_are_waiting)
{
    test_game game = play_start(user, "{}");
    client_request moves = padded_batch(&game, PADDING);
    wire *callers[CROWD];

    daemon_send_at_once(server, &moves, callers, CROWD);
    assert_status(wire_read_reply(callers[0]), 200);
    for (int i = 0; i < CROWD; i++)
        wire_close(callers[i]);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("long body");
    TCase *tests = suite_add_case(suite, "long body");

    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, only_a_long_body_from_a_client_with_a_rate_goes_to_a_worker);
    tcase_add_test(tests, a_fault_in_a_long_body_is_named_in_the_language_that_it_asks_for);
    tcase_add_test(tests, more_long_bodies_than_the_workers_have_room_for_are_all_served);
    tcase_add_test(tests,
                   the_server_stops_cleanly_while_long_bodies_of_callers_who_have_gone_are_waiting);
    return suite;
}
