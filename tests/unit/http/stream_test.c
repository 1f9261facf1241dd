#include "base/clock.h"
#include "support/sample_server.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>

#define EVENTS "GET /events HTTP/1.1\r\nHost: a\r\nOrigin: https://a.example\r\n\r\n"
#define EVENTS_FOR(client) "GET /events HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " client "\r\n\r\n"

enum {
    LARGE_EVENT = 8 * 1024 * 1024, /* more than the sockets hold */
    MANY_EVENTS = 2000,
};

static long next_id(wire *stream)
{
    const reply *event = wire_read_event(stream);

    return event ? strtol(reply_header(event, "id"), NULL, 10) : -1;
}

static wire *watch(const char *request)
{
    wire *stream = sample_send(request);

    assert_status(wire_read_reply(stream), 200);
    ck_assert_int_eq(next_id(stream), 0);
    return stream;
}

static void assert_refused(const char *request)
{
    wire *connection = sample_send(request);

    assert_status(wire_read_reply(connection), 503);
    assert_header(connection->replies, "Retry-After", "5");
    wire_close(connection);
}

static void assert_is_dated_now(const reply *head)
{
    struct tm parts = {0};

    ck_assert_ptr_nonnull(reply_header(head, "Date"));
    ck_assert_pstr_eq(strptime(reply_header(head, "Date"), "%a, %d %b %Y %T GMT", &parts), "");
    ck_assert_int_le(llabs(timegm(&parts) - time(NULL)), PATIENCE_MS / 1000);
}

START_TEST(a_stream_carries_each_event_and_ends_with_its_source)
{
    sample_start();
    wire *stream = sample_send(EVENTS);
    const reply *head = wire_read_reply(stream);

    assert_header(head, "Content-Type", "text/event-stream");
    assert_header(head, "X-Accel-Buffering", "no");
    assert_header(head, "Cache-Control", "no-store");
    assert_header(head, "Access-Control-Allow-Origin", "*");
    assert_is_dated_now(head);
    for (int id = 0; id < 3; id++) {
        ck_assert_int_eq(next_id(stream), id);
        sample_publish(10, id == 2);
    }
    ck_assert_int_eq(next_id(stream), 3);
    ck_assert_int_eq(next_id(stream), -1);
    ck_assert_int_eq(sample_source_count(), 0);
    wire_close(stream);
}

START_TEST(head_opens_no_stream_and_sends_no_stray_bytes)
{
    sample_start();
    wire *connection = sample_send("HEAD /events HTTP/1.1\r\nHost: a\r\n\r\n");
    const reply *head = wire_read_head(connection);

    assert_header(head, "Content-Type", "text/event-stream");
    assert_header(head, "Content-Length", NULL);
    assert_header(head, "Transfer-Encoding", NULL);
    wire_read_to_end(connection);
    ck_assert_uint_eq(connection->received.size, 0);
    ck_assert_int_eq(sample_source_count(), 0);
    wire_close(connection);
}

START_TEST(a_quiet_stream_has_heartbeats_and_outlives_the_idle_limit)
{
    sample.limits.heartbeat_ms = 20;
    sample.limits.idle_ms = 1;
    sample_start();
    wire *stream = watch(EVENTS);

    for (int i = 0; i < 3; i++) {
        char beat[4] = "";

        ck_assert_int_eq(recv(stream->socket, beat, 3, MSG_WAITALL), 3);
        ck_assert_str_eq(beat, ":\n\n");
    }
    wire_close(stream);
}

START_TEST(a_reader_that_leaves_is_noticed_without_a_write)
{
    sample.limits.heartbeat_ms = 10 * PATIENCE_MS;
    sample_start();
    wire *stream = watch(EVENTS);

    ck_assert_int_eq(sample_metric("http_streams"), 1);
    eventually(sample_metric("http_connections") == 2);
    wire_close(stream);
    eventually(sample_source_count() == 0);
    eventually(sample_metric("http_streams") == 0 && sample_metric("http_connections") == 1);
}

START_TEST(a_slow_reader_gets_whole_events_and_skips_to_the_newest)
{
    sample_start();
    wire *stream = watch(EVENTS);

    sample_publish(LARGE_EVENT / 8, false);
    eventually(sample_metric("http_in_flight_bytes") > LARGE_EVENT / 8);
    sample_publish(1, false);
    sample_publish(1, true);
    ck_assert_uint_eq(wire_read_event(stream)->size, LARGE_EVENT / 8 + 2);
    ck_assert_int_eq(next_id(stream), 3);
    ck_assert_int_eq(next_id(stream), -1);
    wire_close(stream);
}

START_TEST(a_stalled_reader_is_dropped)
{
    sample.limits.stall_ms = 100;
    sample_start();
    wire *stream = watch(EVENTS);

    sample_publish(LARGE_EVENT, false);
    eventually(sample_source_count() == 0);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("slow_reader")), 1);
    eventually(sample_metric("http_in_flight_bytes") == 0);
    wire_close(stream);
}

START_TEST(a_reader_that_falls_behind_is_dropped_when_memory_is_short)
{
    sample.limits.unsent_events.total = LARGE_EVENT / 2;
    sample_start();
    wire *stream = watch(EVENTS);

    sample_publish(LARGE_EVENT, false);
    eventually(sample_source_count() == 0);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("memory")), 1);
    wire_close(stream);
}

START_TEST(a_client_past_its_rate_of_events_is_sent_fewer_but_always_the_last)
{
    enum {
        PUBLISHED = 500,
        EACH_SECOND = 50 + 1 /* the rate, and the one event that makes a debt */
    };
    int64_t began_us = clock_monotonic_us();
    int received = 0;

    sample.options.rate_limit = 1;
    sample.options.trusted_proxies = "127.0.0.1";
    sample_start();
    wire *limited = watch(EVENTS_FOR("192.0.2.1"));
    wire *exempt = watch(EVENTS);

    for (int id = 1; id <= PUBLISHED; id++) {
        sample_publish(1, id == PUBLISHED); /* small, so that no socket fills */
        require(next_id(exempt) == id, "event %d did not come", id);
    }
    for (long id; (id = next_id(limited)) != PUBLISHED; received++)
        require(id > 0, "the stream ended before its last event");
    ck_assert_int_le(received, EACH_SECOND * (2 + (clock_monotonic_us() - began_us) / 1000000));
    wire_close(limited);
    wire_close(exempt);
}

START_TEST(the_streams_of_one_client_share_its_rate_of_events)
{
    enum {
        EACH_SECOND = 500,
        EVENT_COST = 10,
        ROUNDS = 5
    };
    wire *streams[20];

    sample.options.rate_limit = EACH_SECOND / 50;
    sample.options.trusted_proxies = "127.0.0.1";
    sample_start();
    for (int i = 0; i < LENGTH_OF(streams); i++)
        streams[i] = watch(EVENTS_FOR("192.0.2.1"));
    int64_t began_us = clock_monotonic_us();
    for (int id = 1; id <= ROUNDS + 1; id++) {
        sample_publish((size_t)(EVENT_COST - 1) * 4096, false);
        for (int i = 0; i < LENGTH_OF(streams); i++)
            ck_assert_int_eq(next_id(streams[i]), id);
    }
    /* The last round may be on credit, and a full bucket pays for a second. */
    int cost = ROUNDS * LENGTH_OF(streams) * EVENT_COST;
    ck_assert_int_ge(clock_monotonic_us() - began_us, 900000 * (cost / EACH_SECOND - 1));
    for (int i = 0; i < LENGTH_OF(streams); i++)
        wire_close(streams[i]);
}

START_TEST(readers_who_are_behind_take_nothing_from_their_clients_share_of_requests)
{
    wire *streams[4];

    sample.limits.memory.share = LARGE_EVENT / 8;
    sample.options.trusted_proxies = "127.0.0.1";
    sample_start();
    for (int i = 0; i < LENGTH_OF(streams); i++)
        streams[i] = watch(EVENTS_FOR("192.0.2.1"));
    sample_publish(LARGE_EVENT / 8, false);
    eventually(sample_metric("http_in_flight_bytes") > LENGTH_OF(streams) * LARGE_EVENT / 8);
    assert_status(sample_get_for("192.0.2.1", "/hello"), 200);
    sample_publish(1, false);
    sample_publish(1, true);
    for (int i = 0; i < LENGTH_OF(streams); i++) {
        ck_assert_int_eq(next_id(streams[i]), 1);
        ck_assert_int_eq(next_id(streams[i]), 3);
        wire_close(streams[i]);
    }
}

START_TEST(streams_have_a_total_and_a_share_for_each_client)
{
    sample.limits.streams = (allowance){.total = 2, .share = 1};
    sample.options.trusted_proxies = "127.0.0.1";
    sample_start();
    wire *first = watch(EVENTS_FOR("192.0.2.1"));

    assert_refused(EVENTS_FOR("192.0.2.1"));
    wire *second = watch(EVENTS_FOR("192.0.2.2"));
    assert_refused(EVENTS_FOR("192.0.2.3"));
    wire_close(first);
    eventually(sample_metric("http_streams") == 1);
    wire_close(watch(EVENTS_FOR("192.0.2.1")));
    wire_close(second);
}

static void *publish_many(void *unused)
{
    for (int id = 1; id <= MANY_EVENTS; id++)
        sample_publish(100, id == MANY_EVENTS);
    return unused;
}

START_TEST(no_waking_is_lost_while_readers_come_and_go)
{
    wire *streams[40];
    pthread_t publisher;

    sample_start();
    for (int i = 0; i < LENGTH_OF(streams); i++)
        streams[i] = watch(EVENTS);
    ck_assert_int_eq(pthread_create(&publisher, NULL, publish_many, NULL), 0);
    for (int i = 0; i < LENGTH_OF(streams); i += 2)
        wire_close(streams[i]);
    for (int i = 1; i < LENGTH_OF(streams); i += 2) {
        for (long last = 0, id; last < MANY_EVENTS; last = id) {
            id = next_id(streams[i]);
            require(id > last, "event %ld came after %ld", id, last);
        }
        wire_close(streams[i]);
    }
    pthread_join(publisher, NULL);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("streams");
    TCase *tests = suite_add_case(suite, "streams");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_test(tests, a_stream_carries_each_event_and_ends_with_its_source);
    tcase_add_test(tests, head_opens_no_stream_and_sends_no_stray_bytes);
    tcase_add_test(tests, a_quiet_stream_has_heartbeats_and_outlives_the_idle_limit);
    tcase_add_test(tests, a_reader_that_leaves_is_noticed_without_a_write);
    tcase_add_test(tests, a_slow_reader_gets_whole_events_and_skips_to_the_newest);
    tcase_add_test(tests, a_stalled_reader_is_dropped);
    tcase_add_test(tests, a_reader_that_falls_behind_is_dropped_when_memory_is_short);
    tcase_add_test(tests, a_client_past_its_rate_of_events_is_sent_fewer_but_always_the_last);
    tcase_add_test(tests, the_streams_of_one_client_share_its_rate_of_events);
    tcase_add_test(tests, readers_who_are_behind_take_nothing_from_their_clients_share_of_requests);
    tcase_add_test(tests, streams_have_a_total_and_a_share_for_each_client);
    tcase_add_test(tests, no_waking_is_lost_while_readers_come_and_go);
    return suite;
}
