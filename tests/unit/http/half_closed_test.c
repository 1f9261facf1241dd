/*
 * A whole request gets its reply, even if the connection's input ends right behind it. A client
 * such as `nc -N` ends it, and so does the server when it stops.
 */
#include "support/sample_server.h"
#include "support/suite.h"

#include <sys/socket.h>

#define DEBTOR "192.0.2.1"
#define FROM_DEBTOR " HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " DEBTOR "\r\n"
#define LOCAL " HTTP/1.1\r\nHost: a\r\n"

enum {
    CROWD = 100, /* more than a loop gathers in one run */
    FREE_REPLIES = 500,
};

static const struct {
    const char *text;
    int status;
    const char *held_like; /* a path whose replies are held back at the same rate, if this one is */
} requests[] = {
    {"GET /hello" LOCAL "\r\n", 200, NULL},
    {"POST /later" LOCAL "Content-Length: 2\r\n\r\nab", 200, NULL},
    {"POST /echo" LOCAL "Content-Length: 999999\r\n\r\n", 413, NULL},
    {"GET /healthz" FROM_DEBTOR "\r\n", 200, "/healthz"},
    {"POST /echo" FROM_DEBTOR "Content-Length: 2\r\n\r\nab", 429, "/hello"},
    {"POST /echo" FROM_DEBTOR "Content-Length: 9999\r\n\r\n", 429, "/hello"},
};

static wire *crowd[CROWD];
static wire *staller;

static void start(void)
{
    sample_prepare();
    sample.options.threads = 1;
    sample.options.trusted_proxies = "127.0.0.1";
    sample.options.rate_limit = 100;
    sample.limits.idle_ms = 10 * PATIENCE_MS;
    sample.limits.free_replies = FREE_REPLIES;
    sample_start();
    assert_status(sample_get_for(DEBTOR, "/debt?100000"), 200);
}

static void open_crowd(void)
{
    for (int i = 0; i < CROWD; i++)
        crowd[i] = wire_open(sample.port);
}

static void spend_the_burst(const char *target)
{
    buffer burst = {0};

    for (int i = 0; i < 2 * FREE_REPLIES; i++)
        buffer_add_format(&burst, "GET %s" FROM_DEBTOR "\r\n", target);
    wire *spender = sample_send(buffer_text(&burst));
    for (int i = 0; i < 2 * FREE_REPLIES; i++)
        ck_assert_ptr_nonnull(wire_read_reply(spender));
    wire_close(spender);
    buffer_free(&burst);
}

/* So that the server finds the requests and the ends all at once. */
static void send_while_stalled(int index)
{
    if (requests[index].held_like)
        spend_the_burst(requests[index].held_like);
    staller = sample_send("GET /stall" LOCAL "\r\n");
    eventually(sample_is_stalled());
    for (int i = 0; i < CROWD; i++)
        ck_assert(wire_send_text(crowd[i], requests[index].text));
}

static void expect_replies(int status)
{
    for (int i = 0; i < CROWD; i++) {
        assert_status(wire_read_reply(crowd[i]), status);
        wire_close(crowd[i]);
    }
    wire_close(staller);
}

START_TEST(a_client_closes_its_side)
{
    open_crowd();
    /* New connections would be let in a few at a time. */
    for (int i = 0; i < CROWD; i++) {
        ck_assert(wire_send_text(crowd[i], requests[0].text));
        assert_status(wire_read_reply(crowd[i]), 200);
    }
    send_while_stalled(_i);
    for (int i = 0; i < CROWD; i++)
        ck_assert_int_eq(shutdown(crowd[i]->socket, SHUT_WR), 0);
    sample_release();
    expect_replies(requests[_i].status);
}

START_TEST(the_server_stops)
{
    open_crowd();
    send_while_stalled(_i);
    sample_begin_stopping();
    sleep_ms(20); /* for the order to stop to reach the loop first */
    sample_release();
    expect_replies(requests[_i].status);
}

/* Held back, the bytes arrive in one packet with the connection's end. */
static void send_with_end(wire *caller, const char *request)
{
    ck_assert_int_gt(send(caller->socket, request, strlen(request), MSG_MORE), 0);
    ck_assert_int_eq(shutdown(caller->socket, SHUT_WR), 0);
}

START_TEST(a_stream_sends_what_it_has_and_ends)
{
    wire *stream = wire_open(sample.port);

    send_with_end(stream, "GET /events" LOCAL "\r\n");
    assert_status(wire_read_reply(stream), 200);
    assert_header(wire_read_event(stream), "id", "0");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
}

START_TEST(a_reused_connection_is_closed_after_its_last_reply)
{
    wire *caller = sample_send(requests[0].text);

    assert_status(wire_read_reply(caller), 200);
    for (int turn = 0; turn < 2; turn++) /* for the daemon to begin watching the socket */
        assert_status(client_get(sample.client, "/hello"), 200);
    send_with_end(caller, requests[0].text);
    assert_status(wire_read_reply(caller), 200);
    ck_assert_ptr_null(wire_read_reply(caller));
    wire_close(caller);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("half closed");
    TCase *tests = suite_add_case(suite, "half closed");

    tcase_add_checked_fixture(tests, start, sample_finish);
    tcase_add_loop_test(tests, a_client_closes_its_side, 0, LENGTH_OF(requests));
    tcase_add_loop_test(tests, the_server_stops, 0, LENGTH_OF(requests));
    tcase_add_test(tests, a_stream_sends_what_it_has_and_ends);
    tcase_add_test(tests, a_reused_connection_is_closed_after_its_last_reply);
    return suite;
}
