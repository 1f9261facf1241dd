#include "base/clock.h"
#include "support/sample_server.h"
#include "support/suite.h"

#include <stdlib.h>
#include <sys/socket.h>

#define ADA "192.0.2.1"
#define BEN "192.0.2.2"
#define FROM_ADA " HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA "\r\n"
#define UPLOAD_FROM(client)                                                                        \
    "POST /echo HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " client                                   \
    "\r\nContent-Length: 200000\r\n\r\n"

static void prepare(void)
{
    sample_prepare();
    sample.options.trusted_proxies = "127.0.0.1";
    sample.options.rate_limit = 100;
    sample.options.creations_per_hour = 2;
}

/* Deep enough that no pause of a busy machine pays it off. */
static void run_into_debt(const char *debtor)
{
    assert_status(sample_get_for(debtor, "/debt?100000"), 200);
}

static long retry_after(const reply *answer)
{
    return strtol(reply_header(answer, "Retry-After"), NULL, 10);
}

START_TEST(the_rate_is_checked_before_the_route_and_for_each_client_apart)
{
    sample_start();
    run_into_debt(ADA);
    const reply *refused = sample_get_for(ADA, "/nowhere");

    assert_status(refused, 429);
    ck_assert_int_gt(retry_after(refused), 900);
    ck_assert_int_le(retry_after(refused), 1000);
    assert_status(sample_get_for(BEN, "/hello"), 200);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("rate")), 1);
}

START_TEST(plain_requests_use_up_a_burst_of_twice_the_rate)
{
    int served = 0;

    sample.options.rate_limit = 3;
    sample_start();
    int64_t began_us = clock_monotonic_us();
    while (served < 1000 && sample_get_for(ADA, "/hello")->status == 200)
        served++;
    ck_assert_int_ge(served, 6);
    ck_assert_int_le(served, 7 + 3 * (clock_monotonic_us() - began_us) / 1000000);
}

START_TEST(probes_and_local_peers_are_exempt_but_not_a_forwarded_loopback_address)
{
    sample_start();
    run_into_debt("127.0.0.1");
    assert_status(sample_get_for("127.0.0.1", "/hello"), 429);
    assert_status(sample_get_for("127.0.0.1", "/healthz"), 200);
    for (int i = 0; i < 3; i++) {
        assert_status(client_get(sample.client, "/charge?100000"), 200);
        assert_status(client_get(sample.client, "/create"), 200);
    }
}

START_TEST(a_full_bucket_pays_for_work_beyond_the_burst)
{
    sample_start();
    assert_status(sample_get_for(ADA, "/charge?100000"), 200);
    assert_status(sample_get_for(ADA, "/hello"), 429);
}

START_TEST(a_refusal_for_the_rate_is_counted_but_not_timed)
{
    sample_start();
    sample_get_for(ADA, "/charge?100000");
    sample_get_for(ADA, "/hello");
    const char *text = client_get(sample.client, "/metrics")->body;

    assert_contains(text, "route=\"/hello\",status=\"429\"} 1\n");
    assert_contains(text, "duration_seconds_count{method=\"GET\",route=\"/hello\"} 0\n");
}

START_TEST(a_bucket_that_is_too_low_does_not)
{
    sample.options.rate_limit = 2;
    sample_start();
    wire *connection =
        sample_send("GET /hello HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA "\r\n\r\n"
                    "GET /hello HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA "\r\n\r\n"
                    "GET /hello HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA "\r\n\r\n"
                    "GET /charge?99 HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA "\r\n\r\n");

    for (int i = 0; i < 3; i++)
        assert_status(wire_read_reply(connection), 200);
    assert_status(wire_read_reply(connection), 429);
    wire_close(connection);
}

START_TEST(an_overdrawn_request_is_told_to_wait_until_its_retry_has_a_token)
{
    sample.options.rate_limit = 1;
    sample_start();
    long told = retry_after(sample_get_for(ADA, "/overdraw?100"));

    ck_assert_int_ge(told, retry_after(sample_get_for(ADA, "/hello")));
}

static const struct {
    const char *request;
    int status;
} free_requests[] = {
    {"GET /hello" FROM_ADA "\r\n", 429},
    {"POST /echo" FROM_ADA "Content-Length: 2\r\n\r\nab", 429},
    {"GET /healthz" FROM_ADA "\r\n", 200},
};

START_TEST(replies_that_cost_nothing_are_slowed_down_past_a_burst)
{
    enum {
        EACH_SECOND = 20,
        BURST = 2 * EACH_SECOND,
        SENT = BURST + EACH_SECOND / 2
    };

    sample.limits.free_replies = EACH_SECOND;
    sample_start();
    run_into_debt(ADA);
    int64_t began_us = clock_monotonic_us();
    wire *connection = wire_open(sample.port);

    for (int i = 0; i < SENT; i++)
        ck_assert(wire_send_text(connection, free_requests[_i].request));
    for (int i = 0; i < SENT; i++)
        assert_status(wire_read_reply(connection), free_requests[_i].status);
    ck_assert_int_ge(clock_monotonic_us() - began_us, 450000);
    wire_close(connection);
}

START_TEST(late_replies_on_many_connections_keep_their_pace)
{
    enum {
        EACH_SECOND = 40,
        BURST = 2 * EACH_SECOND
    };
    wire *callers[BURST + EACH_SECOND / 4];

    sample.options.threads = 1;
    sample.limits.free_replies = EACH_SECOND;
    sample_start();
    run_into_debt(ADA);
    int64_t began_us = clock_monotonic_us();

    for (int i = 0; i < LENGTH_OF(callers); i++)
        callers[i] = sample_send(free_requests[_i].request);
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        assert_status(wire_read_reply(callers[i]), free_requests[_i].status);
        wire_close(callers[i]);
    }
    ck_assert_int_ge(clock_monotonic_us() - began_us, 225000);
}

/*
 * The rate is 2.5 MiB a second, in bursts of 320 KiB. Each chunk counts as 256 bytes more than it
 * has, and each read of the socket as 40 KiB. The padding is leading zeros, as libmicrohttpd 1.0.1
 * refuses extensions.
 */
static const struct {
    int chunk_size, padding, chunks, status;
} slowed_uploads[] = {
    {1, 0, 6000, 200}, /* a pause would fall after its last read of the socket */
    {8192, 0, 60, 413},
    {1, 8000, 90, 200},
};

START_TEST(tiny_padded_and_refused_chunks_are_read_slowly_past_a_burst)
{
    buffer upload = {0};

    sample.options.rate_limit = sample.limits.free_replies = 20;
    sample.options.threads = 1;
    sample_start();
    /* libmicrohttpd attends to its oldest connection once more in each run, which hides faults. */
    assert_status(sample_get_for(BEN, "/hello"), 200);
    buffer_add_text(&upload, "POST /echo" FROM_ADA "Transfer-Encoding: chunked\r\n\r\n");
    for (int i = 0, size = slowed_uploads[_i].chunk_size; i < slowed_uploads[_i].chunks; i++)
        buffer_add_format(&upload, "%0*x\r\n%*s\r\n", slowed_uploads[_i].padding, (unsigned)size,
                          size, "x");
    buffer_add_text(&upload, "0\r\n\r\n");

    int64_t began_us = clock_monotonic_us();
    wire *connection = sample_send(buffer_text(&upload));
    ck_assert_int_eq(shutdown(connection->socket, SHUT_WR), 0);
    const reply *answer = wire_read_reply(connection);

    assert_status(answer, slowed_uploads[_i].status);
    if (answer->status == 200)
        ck_assert_int_eq(strspn(answer->body + 1, "x"), slowed_uploads[_i].chunks);
    ck_assert_int_ge(clock_monotonic_us() - began_us, 300000);
    wire_close(connection);
    buffer_free(&upload);
}

/* Each fits into one read, so a pause would leave nothing in the socket but the input's end. */
START_TEST(a_slowed_client_that_half_closes_after_its_last_chunk_is_answered)
{
    buffer upload = {0};

    sample.options.rate_limit = sample.limits.free_replies = 20;
    sample.options.threads = 1;
    sample_start();
    assert_status(sample_get_for(BEN, "/hello"), 200); /* the oldest connection, as above */
    buffer_add_text(&upload, "POST /echo" FROM_ADA "Transfer-Encoding: chunked\r\n\r\n");
    for (int i = 0; i < 1200; i++)
        buffer_add_text(&upload, "1\r\nx\r\n");
    buffer_add_text(&upload, "0\r\n\r\n");

    for (int i = 0; i < 3; i++) {
        wire *connection = sample_send(buffer_text(&upload));

        sleep_ms(10);
        ck_assert_int_eq(shutdown(connection->socket, SHUT_WR), 0);
        assert_status(wire_read_reply(connection), 200);
        wire_close(connection);
    }
    buffer_free(&upload);
}

/* The second is shorter than the 128 KiB for which a body in chunks pays at a time. */
static const int body_lengths[] = {200000, 40000};

START_TEST(bodies_with_a_length_are_read_slowly_past_a_burst)
{
    int count = 1200000 / body_lengths[_i];
    buffer upload = {0};

    sample.options.rate_limit = sample.limits.free_replies = 20;
    sample_start();
    buffer_add_format(&upload, "POST /echo" FROM_ADA "Content-Length: %d\r\n\r\n%*s",
                      body_lengths[_i], body_lengths[_i], "x");
    int64_t began_us = clock_monotonic_us();

    for (int i = 0; i < count; i++) {
        wire *connection = sample_send(buffer_text(&upload));

        ck_assert_int_eq(shutdown(connection->socket, SHUT_WR), 0);
        assert_status(wire_read_reply(connection), 200);
        wire_close(connection);
    }
    ck_assert_int_ge(clock_monotonic_us() - began_us, 200000);
    buffer_free(&upload);
}

#define COSTLY "GET /charge?1000" FROM_ADA "\r\n"

START_TEST(a_handlers_refusals_for_the_rate_are_slowed_down_too)
{
    sample.limits.free_replies = 1;
    sample_start();
    int64_t began_us = clock_monotonic_us();
    wire *connection = sample_send("GET /debt?150" FROM_ADA "\r\n" COSTLY COSTLY COSTLY);

    assert_status(wire_read_reply(connection), 200);
    for (int i = 0; i < 3; i++)
        assert_status(wire_read_reply(connection), 429);
    ck_assert_int_ge(clock_monotonic_us() - began_us, 900000);
    wire_close(connection);
}

/* At one reply a second, the last of these would wait longer than the test does. */
START_TEST(held_refusals_delay_neither_others_nor_probes_nor_a_shutdown)
{
    const char *upload = "POST /echo" FROM_ADA "Content-Length: 9999\r\n\r\n";
    wire *held[2 * PATIENCE_MS / 1000];

    sample.limits.free_replies = 1;
    sample_start();
    run_into_debt(ADA);
    for (int i = 0; i < LENGTH_OF(held); i++)
        held[i] = sample_send(i % 2 ? upload : free_requests[0].request);
    eventually(sample_metric("http_in_flight_bytes") / CONNECTION_MEMORY > LENGTH_OF(held) * 3 / 4);
    assert_status(sample_get_for(BEN, "/hello"), 200);
    wire *probe = sample_send("GET /healthz" FROM_ADA "\r\n");
    assert_status(wire_read_reply(probe), 200);
    wire_close(probe);
    sample_begin_stopping();
    for (int i = 0; i < LENGTH_OF(held); i++) {
        assert_status(wire_read_reply(held[i]), 429);
        wire_close(held[i]);
    }
}

START_TEST(through_a_proxy_a_client_has_no_more_refusals_held_than_its_memory_allows)
{
    wire *callers[2 * PATIENCE_MS / 1000];

    sample.limits.free_replies = 1;
    sample.limits.memory.share = CONNECTION_MEMORY;
    sample_start();
    run_into_debt(ADA);
    for (int i = 0; i < LENGTH_OF(callers); i++)
        callers[i] = sample_send(free_requests[0].request);
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        assert_status(wire_read_reply(callers[i]), 429);
        wire_close(callers[i]);
    }
}

START_TEST(registrations_are_counted_apart_from_creations)
{
    sample.limits.registrations = 1;
    sample_start();
    assert_status(sample_get_for(ADA, "/create?name"), 200);
    assert_status(sample_get_for(ADA, "/create?name"), 429);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("registrations")), 1);
    assert_status(sample_get_for(ADA, "/create"), 200);
    assert_status(sample_get_for(BEN, "/create?name"), 200);
}

START_TEST(creations_have_a_slow_bucket_of_their_own)
{
    sample_start();
    assert_status(sample_get_for(ADA, "/create"), 200);
    assert_status(sample_get_for(ADA, "/create"), 200);
    const reply *refused = sample_get_for(ADA, "/create");

    assert_status(refused, 429);
    ck_assert_int_gt(retry_after(refused), 1700);
    ck_assert_int_le(retry_after(refused), 1800);
    assert_status(sample_get_for(ADA, "/hello"), 200);
    assert_status(sample_get_for(BEN, "/create"), 200);
}

START_TEST(a_rate_of_zero_turns_both_buckets_off)
{
    sample.options.rate_limit = 0;
    sample_start();
    for (int i = 0; i < 3; i++) {
        run_into_debt(ADA);
        assert_status(sample_get_for(ADA, "/create"), 200);
    }
}

START_TEST(unfinished_uploads_use_up_only_their_own_clients_share_of_memory)
{
    sample.limits.memory.share = 200000;
    sample_start();
    wire *upload = sample_send(UPLOAD_FROM(ADA));

    eventually(sample_metric("http_in_flight_bytes") > 200000);
    assert_status(sample_get_for(ADA, "/hello"), 503);
    assert_status(sample_get_for(BEN, "/hello"), 200);
    wire_close(upload);
    eventually(sample_metric("http_in_flight_bytes") == 0);
    assert_status(sample_get_for(ADA, "/hello"), 200);
}

START_TEST(bodies_and_replies_share_one_total)
{
    sample.limits.memory.total = 300000;
    sample_start();
    assert_status(sample_get_for(BEN, "/reserved?200000"), 200);
    eventually(sample_metric("http_in_flight_bytes") == 0);
    wire *first = sample_send(UPLOAD_FROM(ADA));

    eventually(sample_metric("http_in_flight_bytes") > 200000);
    wire *second = sample_send(UPLOAD_FROM(BEN));
    assert_header(wire_read_reply(second), "Retry-After", "1");
    assert_status(sample_get_for(BEN, "/reserved?200000"), 503);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("memory")), 2);
    wire_close(first);
    wire_close(second);
}

START_TEST(a_reply_to_work_done_is_sent_past_the_limit_and_holds_others_back)
{
    sample.limits.memory.total = 100000;
    sample_start();
    wire *reader = sample_send("GET /big?30000000 HTTP/1.1\r\nHost: a\r\n\r\n");

    eventually(sample_metric("http_in_flight_bytes") > 30000000);
    assert_status(client_get(sample.client, "/hello"), 503);
    assert_status(client_get(sample.client, "/healthz"), 200);
    ck_assert_uint_eq(wire_read_reply(reader)->size, 30000000);
    eventually(client_get(sample.client, "/hello")->status == 200);
    wire_close(reader);
}

START_TEST(requests_admitted_together_cannot_fill_the_server_with_unread_replies)
{
    wire *readers[3];

    sample.limits.memory = (allowance){.total = 50000000, .share = 1000000};
    sample_start();
    for (int i = 0; i < LENGTH_OF(readers); i++)
        readers[i] = sample_send("GET /big?30000000 HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: " ADA
                                 "\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n");
    for (int i = 0; i < LENGTH_OF(readers); i++)
        assert_status(wire_read_head(readers[i]), 100);
    for (int i = 0; i < LENGTH_OF(readers); i++) {
        ck_assert(wire_send_text(readers[i], " "));
        ck_assert(wire_has_news(readers[i], PATIENCE_MS));
    }

    assert_status(sample_get_for(BEN, "/hello"), 200);
    ck_assert_int_eq(sample_metric(REFUSALS_FOR("slow_reader")), 2);
    ck_assert_uint_eq(wire_read_reply(readers[0])->size, 30000000);
    for (int i = 0; i < LENGTH_OF(readers); i++)
        wire_close(readers[i]);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("admission");
    TCase *tests = suite_add_case(suite, "admission");

    tcase_add_checked_fixture(tests, prepare, sample_finish);
    tcase_add_test(tests, the_rate_is_checked_before_the_route_and_for_each_client_apart);
    tcase_add_test(tests, plain_requests_use_up_a_burst_of_twice_the_rate);
    tcase_add_test(tests, probes_and_local_peers_are_exempt_but_not_a_forwarded_loopback_address);
    tcase_add_test(tests, a_full_bucket_pays_for_work_beyond_the_burst);
    tcase_add_test(tests, a_bucket_that_is_too_low_does_not);
    tcase_add_test(tests, a_refusal_for_the_rate_is_counted_but_not_timed);
    tcase_add_test(tests, an_overdrawn_request_is_told_to_wait_until_its_retry_has_a_token);
    tcase_add_loop_test(tests, replies_that_cost_nothing_are_slowed_down_past_a_burst, 0,
                        LENGTH_OF(free_requests));
    tcase_add_loop_test(tests, late_replies_on_many_connections_keep_their_pace, 0,
                        LENGTH_OF(free_requests));
    tcase_add_loop_test(tests, bodies_with_a_length_are_read_slowly_past_a_burst, 0,
                        LENGTH_OF(body_lengths));
    tcase_add_loop_test(tests, tiny_padded_and_refused_chunks_are_read_slowly_past_a_burst, 0,
                        LENGTH_OF(slowed_uploads));
    tcase_add_test(tests, a_slowed_client_that_half_closes_after_its_last_chunk_is_answered);
    tcase_add_test(tests, a_handlers_refusals_for_the_rate_are_slowed_down_too);
    tcase_add_test(tests, held_refusals_delay_neither_others_nor_probes_nor_a_shutdown);
    tcase_add_test(tests,
                   through_a_proxy_a_client_has_no_more_refusals_held_than_its_memory_allows);
    tcase_add_test(tests, registrations_are_counted_apart_from_creations);
    tcase_add_test(tests, creations_have_a_slow_bucket_of_their_own);
    tcase_add_test(tests, a_rate_of_zero_turns_both_buckets_off);
    tcase_add_test(tests, unfinished_uploads_use_up_only_their_own_clients_share_of_memory);
    tcase_add_test(tests, bodies_and_replies_share_one_total);
    tcase_add_test(tests, a_reply_to_work_done_is_sent_past_the_limit_and_holds_others_back);
    tcase_add_test(tests, requests_admitted_together_cannot_fill_the_server_with_unread_replies);
    return suite;
}
