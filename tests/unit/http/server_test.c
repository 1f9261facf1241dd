#include "support/sample_server.h"
#include "support/suite.h"

START_TEST(a_port_in_use_fails_the_start_and_is_named)
{
    failure why;

    sample_start();
    sample.options.port = sample.port;
    ck_assert(!http_server_start(&sample.options, &sample_application, &why));
    assert_contains(why.text, "cannot listen on 127.0.0.1 port ");
    assert_contains(why.text, "in use");
}

START_TEST(bad_options_are_named)
{
    const struct {
        http_options options;
        const char *named;
    } cases[] = {
        {{.host = "", .threads = 1}, "host"},
        {{.host = "127.0.0.1", .port = 65536, .threads = 1}, "port"},
        {{.host = "127.0.0.1"}, "thread"},
        {{.host = "127.0.0.1", .threads = 1, .trusted_proxies = "nginx"}, "nginx"},
    };
    failure why;

    for (int i = 0; i < LENGTH_OF(cases); i++) {
        ck_assert_ptr_null(http_server_start(&cases[i].options, &sample_application, &why));
        assert_contains(why.text, cases[i].named);
    }
}

static const struct {
    const char *host, *url, *probed;
} hosts[] = {
    {"127.0.0.1", "http://127.0.0.1:", "0.0.0.0"},
    {"::1", "http://[::1]:", "::"},
    {"[::1]", "http://[::1]:", "[::1]"},
    {"::ffff:127.0.0.1", "http://127.0.0.1:", "localhost"},
};

START_TEST(the_server_listens_on_either_family_and_a_probe_finds_it)
{
    failure why;

    sample.options.host = hosts[_i].host;
    sample_start();
    assert_contains(http_server_url(sample.server), hosts[_i].url);
    ck_assert_msg(http_check_health(hosts[_i].probed, sample.port, "/healthz", &why), "%s",
                  why.text);
}

START_TEST(a_failed_probe_says_why)
{
    failure why;

    sample_start();
    ck_assert(!http_check_health("127.0.0.1", sample.port, "/broken", &why));
    ck_assert_str_eq(why.text, "/broken replied 503");
    sample_stop();
    ck_assert(!http_check_health("127.0.0.1", sample.port, "/healthz", &why));
    assert_contains(why.text, "refused");
}

START_TEST(stopping_refuses_new_clients_and_finishes_the_requests_in_hand)
{
    sample.limits.shutdown_ms = 10 * PATIENCE_MS;
    sample_start();
    wire *idle = sample_send("GET /hello HTTP/1.1\r\nHost: a\r\n\r\n");
    wire *held = sample_send("GET /hold HTTP/1.1\r\nHost: a\r\n\r\n");
    wire *upload = sample_send(
        "POST /echo HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");

    assert_status(wire_read_reply(idle), 200);
    assert_status(wire_read_reply(upload), 100);
    eventually(sample_held_count() == 1);
    sample_begin_stopping();
    ck_assert_ptr_null(wire_read_reply(idle));
    ck_assert(!wire_is_listened_on(sample.port));

    ck_assert(wire_send_text(upload, "ok"));
    ck_assert_str_eq(wire_read_reply(upload)->body, "|ok");
    sample_release();
    assert_header(wire_read_reply(held), "Connection", "close");
    wire_close(idle);
    wire_close(held);
    wire_close(upload);
}

START_TEST(stopping_does_not_wait_for_clients_that_stall)
{
    sample.limits.shutdown_ms = 50;
    sample.limits.request_ms = sample.limits.stall_ms = 10 * PATIENCE_MS;
    sample_start();
    wire *stalled[] = {
        sample_send("POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n"),
        sample_send("GET /big?30000000 HTTP/1.1\r\nHost: a\r\n\r\n"),
        sample_send("GET /events HTTP/1.1\r\nHost: a\r\n\r\n"),
    };

    sample_publish(30000000, false);
    eventually(sample_metric("http_in_flight_bytes") > 60000000);
    sample_stop();
    for (int i = 0; i < LENGTH_OF(stalled); i++) {
        wire_read_to_end(stalled[i]);
        ck_assert_uint_lt(stalled[i]->received.size, 30000000);
        wire_close(stalled[i]);
    }
}

START_TEST(stopping_sends_a_stream_its_last_news)
{
    sample_start();
    wire *stream = sample_send("GET /events HTTP/1.1\r\nHost: a\r\n\r\n");

    assert_status(wire_read_reply(stream), 200);
    assert_header(wire_read_event(stream), "id", "0");
    sample_publish(1, false);
    sample_stop();
    assert_header(wire_read_event(stream), "id", "1");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
}

/* A proxy does not send a move again, so it would have to tell the player that it failed. */
START_TEST(stopping_leaves_time_for_a_request_that_is_on_its_way)
{
    const char *head = "POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n";

    sample.limits.last_call_ms = sample.limits.shutdown_ms = PATIENCE_MS;
    sample_start();
    wire *callers[] = {wire_open(sample.port),
                       sample_send("GET /hello HTTP/1.1\r\nHost: a\r\n\r\n")};

    assert_status(wire_read_reply(callers[1]), 200);
    sample_begin_stopping();
    eventually(!wire_is_listened_on(sample.port));
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        ck_assert(!wire_has_news(callers[i], 20));
        ck_assert(wire_send_text(callers[i], head) && wire_send_text(callers[i], "ok"));
        assert_header(wire_read_reply(callers[i]), "Connection", "close");
        wire_close(callers[i]);
    }
}

START_TEST(stopping_lets_a_refused_upload_be_sent_to_its_end)
{
    static const char piece[64 * 1024];

    sample_start();
    wire *upload = sample_send("POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 999999\r\n\r\n");

    ck_assert(wire_has_news(upload, PATIENCE_MS));
    sample_begin_stopping();
    for (int i = 0; i < 5; i++) {
        sleep_ms(10);
        ck_assert(wire_send(upload, piece, sizeof piece));
    }
    assert_status(wire_read_reply(upload), 413);
    wire_close(upload);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("server");
    TCase *tests = suite_add_case(suite, "server");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_test(tests, a_port_in_use_fails_the_start_and_is_named);
    tcase_add_test(tests, bad_options_are_named);
    tcase_add_loop_test(tests, the_server_listens_on_either_family_and_a_probe_finds_it, 0,
                        LENGTH_OF(hosts));
    tcase_add_test(tests, a_failed_probe_says_why);
    tcase_add_test(tests, stopping_refuses_new_clients_and_finishes_the_requests_in_hand);
    tcase_add_test(tests, stopping_does_not_wait_for_clients_that_stall);
    tcase_add_test(tests, stopping_sends_a_stream_its_last_news);
    tcase_add_test(tests, stopping_leaves_time_for_a_request_that_is_on_its_way);
    tcase_add_test(tests, stopping_lets_a_refused_upload_be_sent_to_its_end);
    return suite;
}
