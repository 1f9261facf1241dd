#include "support/costly_position.h"
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

#include <minesweeper/board.h>

#define GREEDY "X-Forwarded-For: 192.0.2.1"
#define MODEST "X-Forwarded-For: 192.0.2.2"
#define HUGE_BOARD "{\"rows\":255,\"cols\":255,\"mines\":10000}"

enum {
    UPLOADS = 130, /* of the largest body: more than a client's share of memory */
    TRIES = 1000,
    AT_ONCE = 16, /* few enough for a burst to admit them all */
};

static const reply *start_as(const test_daemon *server, const char *header, const char *body)
{
    return client_send(
        server->client,
        &(client_request){.target = API "/start", .headers = LIST(header), .body = body});
}

static test_daemon *start_with_rate(const char *rate)
{
    return daemon_start(&(daemon_options){
        .args = LIST("--trusted-proxy", "127.0.0.1", "--rate-limit", rate, "--threads", "2")});
}

static int starts_until_refused(const test_daemon *server, const char *body)
{
    const reply *answer;
    int started = 0;

    while ((answer = start_as(server, GREEDY, body))->status == 200)
        require(++started < TRIES, "never refused");
    assert_problem(answer, 429, "rate_limited", NULL);
    ck_assert_ptr_nonnull(reply_header(answer, "Retry-After"));
    return started;
}

START_TEST(a_client_that_floods_is_refused_and_the_others_are_served)
{
    test_daemon *server = start_with_rate("5");

    ck_assert_int_ge(starts_until_refused(server, "{}"), 10);
    assert_status(start_as(server, MODEST, "{}"), 200);
    assert_status(client_send(server->client,
                              &(client_request){.target = "/readyz", .headers = LIST(GREEDY)}),
                  200);
    daemon_stop(server);
}

START_TEST(a_preflight_passes_so_that_a_page_can_read_the_refusal_that_follows)
{
    test_daemon *server = start_with_rate("1");
    client_request preflight = {.method = "OPTIONS",
                                .target = API "/nowhere",
                                .headers = LIST(GREEDY, "Access-Control-Request-Method: POST")};

    assert_status(client_send(server->client, &preflight), 204);
    starts_until_refused(server, "{}");
    preflight.target = API "/start";
    assert_status(client_send(server->client, &preflight), 204);
    daemon_stop(server);
}

START_TEST(a_refusal_is_in_the_language_that_the_body_asks_for)
{
    test_daemon *server = start_with_rate("1");
    const reply *answer;

    eventually((answer = start_as(server, GREEDY, "lang=ko"))->status == 429);
    assert_contains(reply_text(answer, "message"), "요");
    daemon_stop(server);
}

START_TEST(huge_boards_count_as_several_requests_but_one_is_always_possible)
{
    test_daemon *server = start_with_rate("10");
    int started = starts_until_refused(server, HUGE_BOARD);

    ck_assert_int_ge(started, 1);
    ck_assert_int_lt(started, 20);
    daemon_stop(server);
}

static const char *const routes_with_long_bodies[] = {API "/start", API "/import"};

START_TEST(a_long_body_counts_as_several_requests_even_if_it_is_refused)
{
    static char list[250000];
    test_daemon *server = start_with_rate("1");

    memset(list, ' ', sizeof list - 1);
    list[0] = '[';
    client_request costly = {
        .target = routes_with_long_bodies[_i], .headers = LIST(GREEDY), .body = list};
    assert_problem(client_send(server->client, &costly), 400, "invalid_request", NULL);
    assert_problem(start_as(server, GREEDY, "{}"), 429, "rate_limited", NULL);
    assert_status(client_send(server->client,
                              &(client_request){.target = "/healthz", .headers = LIST(GREEDY)}),
                  200);
    daemon_stop(server);
}

START_TEST(opening_a_stream_counts_as_one_request_whatever_the_board)
{
    test_daemon *server = start_with_rate("5");
    test_game game = play_start(server->client, "{'rows':255,'cols':255,'mines':10000}");
    buffer target = {0};

    buffer_add_format(&target, API "/events?watchId=%s", game.watch_id);
    for (int i = 0; i < 10; i++) {
        wire *stream = wire_open(server->port);

        ck_assert(client_write(
            stream, &(client_request){.target = buffer_text(&target), .headers = LIST(GREEDY)}));
        assert_status(wire_read_reply(stream), 200);
        wire_close(stream);
    }
    buffer_free(&target);
    daemon_stop(server);
}

/* Has the server admit them all together, and counts the replies that are not 429 but `status`. */
static int served_of_a_burst(const test_daemon *server, const char *target, const char *body,
                             int status)
{
    client_request costly = {.target = target, .headers = LIST(GREEDY), .body = body};
    wire *callers[AT_ONCE];
    int served = 0;

    daemon_send_at_once(server, &costly, callers, AT_ONCE);
    for (int i = 0; i < AT_ONCE; i++) {
        const reply *answer = wire_read_reply(callers[i]);

        if (answer->status == status)
            served++;
        else
            assert_problem(answer, 429, "rate_limited", NULL);
        wire_close(callers[i]);
    }
    ck_assert_int_ge(served, 1);
    return served;
}

START_TEST(analyses_that_wait_are_refused_once_the_first_ones_have_made_a_debt)
{
    test_daemon *server = start_with_rate("20");
    buffer body = {0};

    add_costly_position(&body);
    ck_assert_int_lt(served_of_a_burst(server, API "/analyze", buffer_text(&body), 422), AT_ONCE);
    buffer_free(&body);
    daemon_stop(server);
}

START_TEST(a_quiet_client_can_send_a_huge_board_whose_body_alone_takes_most_of_its_burst)
{
    test_daemon *server = start_with_rate("5");
    buffer body = {0};

    buffer_add_text(&body, "{\"layout\":[");
    for (int row = 0; row < MS_MAX_SIDE; row++) {
        buffer_add_text(&body, row > 0 ? ",\"." : "\"*");
        for (int col = 1; col < MS_MAX_SIDE; col++)
            buffer_add_char(&body, '.');
        buffer_add_char(&body, '"');
    }
    buffer_add_text(&body, "]}");
    assert_status(start_as(server, GREEDY, buffer_text(&body)), 200);
    assert_problem(start_as(server, GREEDY, "{}"), 429, "rate_limited", NULL);
    buffer_free(&body);
    daemon_stop(server);
}

static const char *const costly_reads[] = {API "/records", "/metrics"};

START_TEST(costly_reads_that_are_admitted_together_are_not_all_served)
{
    test_daemon *server = start_with_rate("10");

    ck_assert_int_lt(served_of_a_burst(server, costly_reads[_i], NULL, 200), AT_ONCE / 2);
    daemon_stop(server);
}

START_TEST(reads_of_a_huge_board_that_wait_for_the_store_together_are_not_all_served)
{
    test_daemon *server =
        daemon_start(&(daemon_options){.args = LIST("--trusted-proxy", "127.0.0.1", "--rate-limit",
                                                    "10", "--cache-mb", "0", "--threads", "2")});
    test_game game = play_start(server->client, HUGE_BOARD);
    buffer target = {0};

    buffer_add_format(&target, API "/state?gameId=%s", game.id);
    ck_assert_int_lt(served_of_a_burst(server, buffer_text(&target), NULL, 200), AT_ONCE / 2);
    buffer_free(&target);
    daemon_stop(server);
}

START_TEST(a_quiet_client_can_have_an_analysis_that_costs_more_than_its_burst)
{
    test_daemon *server = start_with_rate("1");
    buffer body = {0};

    buffer_add_format(&body, "{\"board\":[\"1#\"],%100000s\"mines\":1}", "");
    assert_status(client_send(server->client,
                              &(client_request){
                                  .target = API "/analyze",
                                  .headers = LIST(GREEDY),
                                  .body = buffer_text(&body),
                              }),
                  200);
    buffer_free(&body);
    daemon_stop(server);
}

START_TEST(a_client_that_hoards_memory_with_unfinished_uploads_shuts_out_only_itself)
{
    test_daemon *server = start_with_rate("0");
    wire *uploads[UPLOADS];

    for (int i = 0; i < UPLOADS; i++) {
        uploads[i] = wire_open(server->port);
        ck_assert(wire_send_text(uploads[i], "POST " API "/import HTTP/1.1\r\nHost: a\r\n" GREEDY
                                             "\r\nContent-Length: 262144\r\n\r\n"));
    }
    eventually(metric_read(server->client, REFUSALS_FOR("memory")) > 0);
    assert_problem(start_as(server, GREEDY, "{}"), 503, "server_busy", NULL);
    assert_status(start_as(server, MODEST, "{}"), 200);
    for (int i = 0; i < UPLOADS; i++)
        wire_close(uploads[i]);
    eventually(start_as(server, GREEDY, "{}")->status == 200);
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("limits");
    TCase *tests = suite_add_case(suite, "limits");

    tcase_add_test(tests, a_client_that_floods_is_refused_and_the_others_are_served);
    tcase_add_test(tests, a_preflight_passes_so_that_a_page_can_read_the_refusal_that_follows);
    tcase_add_test(tests, a_refusal_is_in_the_language_that_the_body_asks_for);
    tcase_add_test(tests, huge_boards_count_as_several_requests_but_one_is_always_possible);
    tcase_add_loop_test(tests, a_long_body_counts_as_several_requests_even_if_it_is_refused, 0,
                        LENGTH_OF(routes_with_long_bodies));
    tcase_add_test(tests,
                   a_client_that_hoards_memory_with_unfinished_uploads_shuts_out_only_itself);
    tcase_add_test(tests, opening_a_stream_counts_as_one_request_whatever_the_board);
    tcase_add_test(tests, analyses_that_wait_are_refused_once_the_first_ones_have_made_a_debt);
    tcase_add_loop_test(tests, costly_reads_that_are_admitted_together_are_not_all_served, 0,
                        LENGTH_OF(costly_reads));
    tcase_add_test(tests,
                   reads_of_a_huge_board_that_wait_for_the_store_together_are_not_all_served);
    tcase_add_test(tests, a_quiet_client_can_have_an_analysis_that_costs_more_than_its_burst);
    tcase_add_test(tests,
                   a_quiet_client_can_send_a_huge_board_whose_body_alone_takes_most_of_its_burst);
    return suite;
}
