#include "http/connection.h"
#include "support/sample_server.h"
#include "support/suite.h"

#include <pthread.h>

#define HOLD "GET /hold HTTP/1.1\r\nHost: a\r\nOrigin: https://a.example\r\n\r\n"

/* A waiting request is suspended at once, or stays parked throughout. */
static const int parking_times[] = {-1, 10 * PATIENCE_MS};

static void start(int parking_ms)
{
    sample.limits.parking_ms = parking_ms;
    sample.options.threads = 1;
    sample.options.cors_origins = "https://a.example";
    sample_start();
}

static void let_the_loop_turn(void)
{
    for (int turn = 0; turn < 2; turn++)
        assert_status(client_get(sample.client, "/hello"), 200);
}

/* The daemon watches a socket only from the first time that it has had to wait for it. */
static wire *open_watched(void)
{
    wire *caller = sample_send("GET /hello HTTP/1.1\r\nHost: a\r\n\r\n");

    assert_status(wire_read_reply(caller), 200);
    let_the_loop_turn();
    return caller;
}

static wire *hold(const char *request)
{
    int held = sample_held_count();
    wire *caller = open_watched();

    ck_assert(wire_send_text(caller, request));
    eventually(sample_held_count() > held);
    return caller;
}

static void reset(wire *caller)
{
    socket_discard_on_close(caller->socket);
    wire_close(caller);
    let_the_loop_turn();
}

START_TEST(a_request_may_resume_itself_any_number_of_times)
{
    sample_start();
    ck_assert_str_eq(client_get(sample.client, "/again?1")->body, "hello");
    ck_assert_str_eq(client_get(sample.client, "/again?1000000")->body, "hello");
}

START_TEST(another_thread_may_resume_before_the_handler_returns)
{
    start(parking_times[_i]);
    for (int i = 0; i < 20; i++)
        ck_assert_str_eq(client_post(sample.client, "/later?q", "body")->body, "q|body");
}

START_TEST(pipelined_requests_wait_for_one_that_is_held_and_other_clients_do_not)
{
    start(parking_times[_i]);
    wire *caller = hold(HOLD "GET /echo?2 HTTP/1.1\r\nHost: a\r\n\r\n");

    ck_assert_uint_eq(client_post(sample.client, "/echo", "%0200000d", 0)->size, 200001);
    ck_assert_uint_eq(client_get(sample.client, "/big?3000000")->size, 3000000);
    ck_assert(!wire_has_news(caller, 0));
    sample_release();
    assert_header(wire_read_reply(caller), "Access-Control-Allow-Origin", "https://a.example");
    ck_assert_str_eq(wire_read_reply(caller)->body, "2|");
    wire_close(caller);
}

START_TEST(a_client_that_has_closed_only_its_own_side_gets_its_reply)
{
    start(parking_times[_i]);
    wire *caller = hold(HOLD);

    ck_assert_int_eq(shutdown(caller->socket, SHUT_WR), 0);
    assert_status(client_get(sample.client, "/hello"), 200);
    sample_release();
    ck_assert_str_eq(wire_read_reply(caller)->body, "hello");
    wire_close(caller);
}

START_TEST(a_held_request_outlives_its_client_and_is_still_counted)
{
    start(parking_times[_i]);
    reset(hold(HOLD));
    reset(hold("GET /hold?events HTTP/1.1\r\nHost: a\r\n\r\n"));
    eventually(sample_metric("http_connections") == (parking_times[_i] > 0 ? 1 : 3));
    ck_assert_int_gt(sample_metric("http_in_flight_bytes"), 0);
    sample_release();
    eventually(sample_metric("http_in_flight_bytes") == 0);
    eventually(sample_metric("http_connections") == 1);
    ck_assert_int_eq(
        sample_metric("http_requests_total{method=\"GET\",route=\"/hold\",status=\"200\"}"), 2);
}

START_TEST(a_held_request_may_become_a_stream)
{
    start(parking_times[_i]);
    wire *stream = hold("GET /hold?events HTTP/1.1\r\nHost: a\r\n\r\n");

    sample_release();
    assert_status(wire_read_reply(stream), 200);
    assert_header(wire_read_event(stream), "id", "0");
    wire_close(stream);
}

START_TEST(a_request_that_came_alone_has_nobody_to_yield_to)
{
    start(parking_times[0]);
    ck_assert_str_eq(client_get(sample.client, "/turns?a")->body, "a");
}

START_TEST(requests_that_came_together_take_turns_when_they_yield)
{
    start(parking_times[_i]);
    wire *first = open_watched();
    wire *second = open_watched();
    wire *staller = sample_send("GET /stall HTTP/1.1\r\nHost: a\r\n\r\n");

    eventually(sample_is_stalled());
    ck_assert(wire_send_text(first, "GET /turns?a HTTP/1.1\r\nHost: a\r\n\r\n"));
    ck_assert(wire_send_text(second, "GET /turns?b HTTP/1.1\r\nHost: a\r\n\r\n"));
    sample_release();

    /* The daemon may read either of them first. */
    const char *seen = wire_read_reply(first)->body;
    bool first_led = seen[0] == 'a';
    ck_assert_str_eq(seen, first_led ? "ababa" : "bababa");
    ck_assert_str_eq(wire_read_reply(second)->body, first_led ? "ababab" : "babab");
    wire_close(first);
    wire_close(second);
    wire_close(staller);
}

static void *release_soon(void *unused)
{
    sleep_ms(50);
    sample_release();
    return unused;
}

START_TEST(stopping_waits_for_a_request_whose_client_has_gone)
{
    pthread_t releaser;

    start(parking_times[_i]);
    reset(hold(HOLD));
    ck_assert_int_eq(pthread_create(&releaser, NULL, release_soon, NULL), 0);
    sample_stop();
    ck_assert_int_eq(sample_held_count(), 0);
    pthread_join(releaser, NULL);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("resuming");
    TCase *tests = suite_add_case(suite, "resuming");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_test(tests, a_request_may_resume_itself_any_number_of_times);
    tcase_add_loop_test(tests, another_thread_may_resume_before_the_handler_returns, 0,
                        LENGTH_OF(parking_times));
    tcase_add_loop_test(tests,
                        pipelined_requests_wait_for_one_that_is_held_and_other_clients_do_not, 0,
                        LENGTH_OF(parking_times));
    tcase_add_loop_test(tests, a_client_that_has_closed_only_its_own_side_gets_its_reply, 0,
                        LENGTH_OF(parking_times));
    tcase_add_loop_test(tests, a_held_request_outlives_its_client_and_is_still_counted, 0,
                        LENGTH_OF(parking_times));
    tcase_add_loop_test(tests, a_held_request_may_become_a_stream, 0, LENGTH_OF(parking_times));
    tcase_add_test(tests, a_request_that_came_alone_has_nobody_to_yield_to);
    tcase_add_loop_test(tests, requests_that_came_together_take_turns_when_they_yield, 0,
                        LENGTH_OF(parking_times));
    tcase_add_loop_test(tests, stopping_waits_for_a_request_whose_client_has_gone, 0,
                        LENGTH_OF(parking_times));
    return suite;
}
