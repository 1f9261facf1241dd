#include "http/loop.h"
#include "support/sample_server.h"
#include "support/suite.h"

#define HELLO "GET /hello HTTP/1.1\r\nHost: a\r\n\r\n"

enum {
    SHORT_MS = 50
};

static wire *greet_from(const char *source, int status)
{
    wire *connection = allocated(wire_try_open("127.0.0.1", sample.port, source));

    ck_assert(wire_send_text(connection, HELLO));
    assert_status(wire_read_reply(connection), status);
    return connection;
}

static int open_connections(void)
{
    return (int)sample.server->connections.used;
}

static const char *const beginnings[] = {
    "GET /hello?",
    "GET /hello HTTP/1.1\r\nHost: a\r\nX-Slow: ",
    "POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 100000\r\n\r\n",
    HELLO "POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 100000\r\n\r\n",
};

START_TEST(a_request_that_trickles_is_dropped_at_its_deadline)
{
    sample.limits.request_ms = SHORT_MS;
    sample_start();
    wire *connection = sample_send(beginnings[_i]);
    int bytes = 0;

    for (; bytes < 5000 && wire_send_text(connection, "a"); bytes++)
        sleep_ms(2);
    ck_assert_int_lt(bytes, 5000);
    eventually(open_connections() == 0);
    wire_close(connection);
}

START_TEST(a_client_that_leaves_in_mid_request_is_noticed_before_the_deadline)
{
    const char *half = "POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf";

    sample.limits.request_ms = 10 * PATIENCE_MS;
    sample_start();
    wire *connection = greet_from(NULL, 200);

    /* Held back, the bytes arrive in one packet with the connection's end. */
    ck_assert_int_gt(send(connection->socket, half, strlen(half), MSG_MORE), 0);
    wire_close(connection);
    eventually(open_connections() == 0);
}

START_TEST(a_connection_that_says_nothing_is_dropped)
{
    sample.limits.request_ms = SHORT_MS;
    sample_start();
    wire *connection = wire_open(sample.port);

    ck_assert_ptr_null(wire_read_reply(connection));
    wire_close(connection);
}

START_TEST(an_idle_connection_is_dropped_but_not_one_that_waits_for_its_reply)
{
    sample.limits.idle_ms = SHORT_MS;
    sample.limits.request_ms = 500;
    sample_start();
    wire *held = sample_send("GET /hold HTTP/1.1\r\nHost: a\r\n\r\n");

    eventually(sample_held_count() == 1);
    wire *silent = wire_open(sample.port);
    wire_read_to_end(silent);
    sample_release();
    assert_status(wire_read_reply(held), 200);
    ck_assert_ptr_null(wire_read_reply(held));
    wire_close(held);
    wire_close(silent);
}

START_TEST(a_client_that_never_reads_its_reply_is_dropped)
{
    sample.limits.stall_ms = SHORT_MS;
    sample_start();
    wire *connection = sample_send("GET /big?30000000 HTTP/1.1\r\nHost: a\r\n\r\n");

    eventually(sample_metric(REFUSALS_FOR("slow_reader")) == 1);
    eventually(sample_metric("http_in_flight_bytes") == 0);
    ck_assert_ptr_null(wire_read_reply(connection));
    wire_close(connection);
}

START_TEST(a_client_that_reads_a_large_reply_slowly_gets_all_of_it)
{
    sample.limits.stall_ms = 700;
    sample_start();
    wire *connection = sample_send("GET /big?30000000 HTTP/1.1\r\nHost: a\r\n\r\n");
    static char piece[256 * 1024];

    assert_status(wire_read_head(connection), 200);
    for (size_t taken = connection->received.size; taken < 30000000; sleep_ms(8)) {
        ssize_t size = recv(connection->socket, piece, sizeof piece, 0);

        require(size > 0, "dropped after %zu bytes", taken);
        taken += (size_t)size;
    }
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("slow_reader")), 0);
    wire_close(connection);
}

START_TEST(past_the_limit_a_client_is_turned_away_until_there_is_room)
{
    sample.limits.connections.total = 1;
    sample_start();
    wire *first = greet_from(NULL, 200);

    for (int i = 0; i < 3 * LINGER_WITHOUT_PLACE; i++) {
        wire *late = greet_from(NULL, 503);

        assert_header(late->replies, "Retry-After", "1");
        assert_header(late->replies, "Access-Control-Allow-Origin", "*");
        assert_contains(late->replies->body, "connections");
        wire_read_to_end(late);
        wire_close(late);
    }
    wire_close(first);
    eventually(open_connections() == 0);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("connections")), 3L * LINGER_WITHOUT_PLACE);
}

START_TEST(a_client_has_a_share_of_the_connections_and_a_trusted_proxy_has_none)
{
    sample.limits.favor_loopback = false;
    sample.limits.connections.share = 2;
    sample.options.trusted_proxies = "127.0.0.4";
    sample_start();
    wire *connections[7];

    for (int i = 0; i < 3; i++) {
        connections[i] = greet_from("127.0.0.2", i < 2 ? 200 : 503);
        connections[3 + i] = greet_from("127.0.0.4", 200);
    }
    connections[6] = greet_from("127.0.0.3", 200);
    for (int i = 0; i < LENGTH_OF(connections); i++)
        wire_close(connections[i]);
    eventually(open_connections() == 0);
    wire_close(greet_from("127.0.0.2", 200));
}

START_TEST(connections_are_spread_evenly_over_the_loops)
{
    wire *connections[12];

    sample.options.threads = 4;
    sample_start();
    for (int i = 0; i < LENGTH_OF(connections); i++)
        connections[i] = wire_open(sample.port);
    for (int i = 0; i < 4; i++)
        eventually(sample.server->loops[i]->load == 3);
    for (int i = 0; i < LENGTH_OF(connections); i++)
        wire_close(connections[i]);
}

START_TEST(the_limits_leave_descriptors_in_reserve)
{
    ck_assert_int_eq(http_limits_for(1048576, 8).connections.total, 50000);
    for (int descriptors = 64; descriptors <= 16384; descriptors *= 2) {
        http_limits limits = http_limits_for(descriptors, 2);

        ck_assert_int_le(limits.connections.total, descriptors - 48);
        ck_assert_int_lt(limits.streams.total, limits.connections.total);
        ck_assert_int_lt(limits.streams.share, limits.streams.total);
        ck_assert_int_gt(limits.streams.share, 0);
    }
}

/* Its small buffer leaves most of a large reply unsent, in the server's socket. */
static wire *send_as_slow_reader(const char *request)
{
    wire *connection = wire_open_narrow(sample.port, 8192);

    ck_assert(wire_send_text(connection, request));
    ck_assert(wire_has_news(connection, PATIENCE_MS));
    return connection;
}

/* Input that comes after the close resets a connection, and discards what it has yet to send. */
static void send_more(wire *connection)
{
    ck_assert(wire_send_text(connection, "\r\n"));
    sleep_ms(2);
}

START_TEST(last_replies_arrive_whole_though_their_clients_send_more)
{
    wire *readers[2 * LINGER_WITHOUT_PLACE];

    sample.options.threads = 1;
    sample_start();
    for (int i = 0; i < LENGTH_OF(readers); i++)
        readers[i] = send_as_slow_reader("GET /big?100000 HTTP/1.0\r\n\r\n");
    eventually(sample.server->loops[0]->load == 0);
    for (int i = 0; i < LENGTH_OF(readers); i++)
        send_more(readers[i]);
    for (int i = 0; i < LENGTH_OF(readers); i++) {
        assert_status(wire_read_reply(readers[i]), 200);
        wire_close(readers[i]);
    }
    eventually(open_connections() == 0);
}

START_TEST(at_shutdown_a_connection_is_not_idle_while_its_reply_is_unsent)
{
    sample_start();
    wire *reader = send_as_slow_reader("GET /big?100000 HTTP/1.1\r\nHost: a\r\n\r\n");

    eventually(sample_metric("http_in_flight_bytes") == 0);
    sample_begin_stopping();
    sleep_ms(5 * sample.limits.last_call_ms);
    send_more(reader);
    assert_status(wire_read_reply(reader), 200);
    wire_close(reader);
}

START_TEST(a_streams_last_event_arrives_whole_though_its_client_has_sent_more)
{
    sample_start();
    wire *reader = send_as_slow_reader("GET /events HTTP/1.1\r\nHost: a\r\n\r\n");

    assert_status(wire_read_reply(reader), 200);
    assert_header(wire_read_event(reader), "id", "0");
    send_more(reader);
    sample_publish(200000, true);
    ck_assert_ptr_nonnull(wire_read_event(reader));
    wire_close(reader);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("connections");
    TCase *tests = suite_add_case(suite, "connections");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_loop_test(tests, a_request_that_trickles_is_dropped_at_its_deadline, 0,
                        LENGTH_OF(beginnings));
    tcase_add_test(tests, a_client_that_leaves_in_mid_request_is_noticed_before_the_deadline);
    tcase_add_test(tests, a_connection_that_says_nothing_is_dropped);
    tcase_add_test(tests, an_idle_connection_is_dropped_but_not_one_that_waits_for_its_reply);
    tcase_add_test(tests, a_client_that_never_reads_its_reply_is_dropped);
    tcase_add_test(tests, a_client_that_reads_a_large_reply_slowly_gets_all_of_it);
    tcase_add_test(tests, past_the_limit_a_client_is_turned_away_until_there_is_room);
    tcase_add_test(tests, a_client_has_a_share_of_the_connections_and_a_trusted_proxy_has_none);
    tcase_add_test(tests, connections_are_spread_evenly_over_the_loops);
    tcase_add_test(tests, the_limits_leave_descriptors_in_reserve);
    tcase_add_test(tests, last_replies_arrive_whole_though_their_clients_send_more);
    tcase_add_test(tests, at_shutdown_a_connection_is_not_idle_while_its_reply_is_unsent);
    tcase_add_test(tests, a_streams_last_event_arrives_whole_though_its_client_has_sent_more);
    return suite;
}
