#include "support/sample_server.h"
#include "support/suite.h"

#include <stdlib.h>

#define POST_ECHO "POST /echo HTTP/1.1\r\nHost: a\r\n"

static void start(void)
{
    sample_prepare();
    sample_start();
}

static const reply *ask(const char *method, const char *target)
{
    return client_send(sample.client, &(client_request){.method = method, .target = target});
}

static const reply *post_bytes(const char *target, size_t size)
{
    char *body = allocated(calloc(1, size));
    const reply *answer =
        client_send(sample.client, &(client_request){.target = target, .body = body, .size = size});

    free(body);
    return answer;
}

static const struct {
    const char *method, *target;
    int status;
    const char *allow;
} routings[] = {
    {"GET", "/", 200, NULL},
    {"GET", "/hello/", 200, NULL},
    {"GET", "/hello/?a=/", 200, NULL},
    {"GET", "/h%65l%6Co", 200, NULL},
    {"GET", "http://example.com/hello", 200, NULL},
    {"GET", "HTTPS://example.com", 200, NULL},
    {"DELETE", "/a/b", 200, NULL},
    {"DELETE", "/a%2Fb", 404, NULL},
    {"GET", "/hello%00x", 404, NULL},
    {"GET", "/hello%", 404, NULL},
    {"GET", "/hello//", 404, NULL},
    {"GET", "/Hello", 404, NULL},
    {"OPTIONS", "/nowhere", 404, NULL},
    {"POST", "/hello", 405, "GET, HEAD, OPTIONS"},
    {"PUT", "/echo", 405, "GET, HEAD, POST, OPTIONS"},
    {"HEAD", "/a/b", 405, "DELETE, OPTIONS"},
    {"OPTIONS", "/later", 204, "POST, OPTIONS"},
};

START_TEST(the_route_table_decides_the_status_and_allow)
{
    for (int i = 0; i < LENGTH_OF(routings); i++) {
        const reply *answer = ask(routings[i].method, routings[i].target);

        ck_assert_msg(answer->status == routings[i].status, "%s: %d", routings[i].target,
                      answer->status);
        assert_header(answer, "Allow", routings[i].allow);
        assert_header(answer, "Connection", NULL);
    }
}

START_TEST(head_has_the_length_of_get_and_no_body)
{
    wire *connection = sample_send(
        "HEAD /hello HTTP/1.1\r\nHost: a\r\n\r\nGET /echo?b HTTP/1.1\r\nHost: a\r\n\r\n");

    assert_header(wire_read_head(connection), "Content-Length", "5");
    ck_assert_str_eq(wire_read_reply(connection)->body, "b|");
    wire_close(connection);
}

START_TEST(not_modified_states_no_length_and_sends_no_body)
{
    wire *connection = sample_send("GET /unchanged HTTP/1.1\r\nHost: a\r\n\r\n");
    const reply *answer = wire_read_reply(connection);

    assert_status(answer, 304);
    assert_header(answer, "Content-Length", NULL);
    wire_read_to_end(connection);
    ck_assert_uint_eq(connection->received.size, 0);
    wire_close(connection);
}

START_TEST(the_query_arrives_as_it_was_sent)
{
    ck_assert_str_eq(ask("GET", "/echo?a=%00+b&a=%zz?&&c")->body, "a=%00+b&a=%zz?&&c|");
    ck_assert_str_eq(ask("GET", "/echo")->body, "|");
}

START_TEST(replies_are_not_stored_unless_the_handler_says_so)
{
    assert_header(ask("GET", "/hello"), "Cache-Control", "no-store");
    assert_header(ask("GET", "/nowhere"), "Cache-Control", "no-store");
    assert_header(ask("GET", "/page"), "Cache-Control", "no-cache");
}

START_TEST(text_cannot_become_a_header_or_a_page)
{
    const reply *answer = ask("GET", "/page");

    assert_status(answer, 200);
    assert_header(answer, "Set-Cookie", NULL);
    assert_header(answer, "X-Content-Type-Options", "nosniff");
}

START_TEST(a_body_may_reach_the_limit_but_not_pass_it)
{
    ck_assert_uint_eq(post_bytes("/echo", HTTP_MAX_BODY_SIZE)->size, HTTP_MAX_BODY_SIZE + 1);
    assert_status(post_bytes("/echo", HTTP_MAX_BODY_SIZE + 1), 413);
    assert_status(post_bytes("/nowhere", HTTP_MAX_BODY_SIZE + 1), 404);
}

START_TEST(a_client_that_sends_a_huge_body_before_reading_still_gets_its_refusal)
{
    assert_status(post_bytes("/echo", 100 * HTTP_MAX_BODY_SIZE), 413);
}

static const struct {
    int chunks, status;
} uploads[] = {{256, 200}, {257, 413}};

START_TEST(a_chunked_body_has_the_same_limit)
{
    static const char kibibyte[1024];
    wire *connection = sample_send(POST_ECHO "Transfer-Encoding: Chunked\r\n\r\n");

    for (int i = 0; i < uploads[_i].chunks; i++)
        ck_assert(wire_send_text(connection, "400\r\n") &&
                  wire_send(connection, kibibyte, sizeof kibibyte) &&
                  wire_send_text(connection, "\r\n"));
    ck_assert(wire_send_text(connection, "0\r\n\r\n"));
    assert_status(wire_read_reply(connection), uploads[_i].status);
    wire_close(connection);
}

START_TEST(a_client_that_expects_continue_is_asked_only_for_a_welcome_body)
{
    wire *welcome = sample_send(POST_ECHO "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n");
    wire *large = sample_send(POST_ECHO "Expect: 100-continue\r\nContent-Length: 999999\r\n\r\n");
    wire *lost = sample_send(
        "POST /x HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");

    assert_status(wire_read_reply(welcome), 100);
    ck_assert(wire_send_text(welcome, "ok"));
    ck_assert_str_eq(wire_read_reply(welcome)->body, "|ok");
    assert_status(wire_read_reply(large), 413);
    assert_status(wire_read_reply(lost), 404);
    wire_close(welcome);
    wire_close(large);
    wire_close(lost);
}

static const char *const ambiguous[] = {
    "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab",
    "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    "Transfer-Encoding: gzip\r\n\r\n",
    "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n",
    "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    "Content-Length : 2\r\n\r\nab",
    "Content-Length: 2\r\nContent-Length: +2\r\n\r\nab",
    "Content-Length: 0\r\nContent-Length: 2\r\n\r\n",
    "Content-Length: -1\r\n\r\n",
};

START_TEST(ambiguous_framing_is_refused_and_ends_the_connection)
{
    wire *connection = sample_send(POST_ECHO);

    ck_assert(wire_send_text(connection, ambiguous[_i]));
    (void)wire_send_text(connection, "GET /hello HTTP/1.1\r\nHost: a\r\n\r\n");
    int status = wire_read_reply(connection)->status;
    /* Later versions of libmicrohttpd refuse an unknown coding by themselves. */
    ck_assert_msg(status == 400 || (status == 501 && strstr(ambiguous[_i], "gzip")), "%d", status);
    wire_read_to_end(connection);
    ck_assert_ptr_null(memmem(connection->received.data, connection->received.size, "hello", 5));
    wire_close(connection);
}

static const reply *get_with_cookies(size_t size)
{
    buffer cookies = {0};

    buffer_add_text(&cookies, "Cookie: first=1");
    while (cookies.size < size)
        buffer_add_format(&cookies, "; name=%0200d", 0);
    const char *const *headers =
        LIST(buffer_text(&cookies),
             "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/130.0.0.0",
             "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8",
             "Accept-Encoding: gzip, deflate, br, zstd", "Accept-Language: ko-KR,ko;q=0.9,en;q=0.8",
             "Sec-Ch-Ua: \"Chromium\";v=\"130\", \"Not?A_Brand\";v=\"99\"", "Sec-Ch-Ua-Mobile: ?0",
             "Sec-Ch-Ua-Platform: \"Linux\"", "Sec-Fetch-Dest: empty", "Sec-Fetch-Mode: cors",
             "Sec-Fetch-Site: same-origin", "Origin: https://example.com",
             "Referer: https://example.com/");
    const reply *answer = client_try(
        sample.client, &(client_request){.target = "/echo", .headers = headers, .body = "body"});

    buffer_free(&cookies);
    return answer;
}

START_TEST(a_browsers_headers_fit_with_six_kibibytes_of_cookies)
{
    assert_status(get_with_cookies(6144), 200);
}

START_TEST(headers_beyond_the_limit_are_refused)
{
    assert_status(get_with_cookies(7700), 413);
    assert_status(get_with_cookies(12000), 431);
    assert_status(ask("GET", "/hello"), 200);
}

START_TEST(no_size_of_headers_has_a_request_acted_on_and_its_reply_lost)
{
    int answered = 0;

    for (int size = CONNECTION_MEMORY - 1500; size < CONNECTION_MEMORY; size += 25) {
        buffer padding = {0};

        buffer_add_format(&padding, "X-Padding: %0*d", size, 0);
        const reply *answer =
            client_try(sample.client, &(client_request){.target = "/hello",
                                                        .headers = LIST(buffer_text(&padding))});
        answered += answer && answer->status == 200;
        buffer_free(&padding);
    }
    ck_assert_int_gt(answered, 0);
    ck_assert_int_eq(
        sample_metric("http_requests_total{method=\"GET\",route=\"/hello\",status=\"200\"}"),
        answered);
}

START_TEST(a_body_that_ran_out_of_memory_becomes_a_clean_refusal)
{
    const reply *answer = ask("GET", "/broken");

    assert_status(answer, 503);
    assert_contains(answer->body, "memory");
    assert_header(answer, "Retry-After", "1");
    assert_header(answer, "Content-Encoding", NULL);
}

START_TEST(metrics_count_by_route_and_never_by_a_clients_path)
{
    ask("GET", "/hello");
    ask("HEAD", "/hello/");
    ask("GET", "/secret");
    const char *text = ask("GET", "/metrics")->body;

    assert_contains(text, "requests_total{method=\"GET\",route=\"/hello\",status=\"200\"} 2\n");
    assert_contains(text, "requests_total{method=\"other\",route=\"other\",status=\"404\"} 1\n");
    assert_contains(text, "requests_total{method=\"GET\",route=\"/hello\",status=\"500\"} 0\n");
    assert_contains(text, "duration_seconds_count{method=\"GET\",route=\"/hello\"} 2\n");
    assert_contains(text, REFUSALS_FOR("not_found") " 1\n");
    assert_lacks(text, "secret");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("requests");
    TCase *tests = suite_add_case(suite, "requests");

    tcase_add_checked_fixture(tests, start, sample_finish);
    tcase_add_test(tests, the_route_table_decides_the_status_and_allow);
    tcase_add_test(tests, head_has_the_length_of_get_and_no_body);
    tcase_add_test(tests, not_modified_states_no_length_and_sends_no_body);
    tcase_add_test(tests, the_query_arrives_as_it_was_sent);
    tcase_add_test(tests, replies_are_not_stored_unless_the_handler_says_so);
    tcase_add_test(tests, text_cannot_become_a_header_or_a_page);
    tcase_add_test(tests, a_body_may_reach_the_limit_but_not_pass_it);
    tcase_add_test(tests, a_client_that_sends_a_huge_body_before_reading_still_gets_its_refusal);
    tcase_add_loop_test(tests, a_chunked_body_has_the_same_limit, 0, LENGTH_OF(uploads));
    tcase_add_test(tests, a_client_that_expects_continue_is_asked_only_for_a_welcome_body);
    tcase_add_loop_test(tests, ambiguous_framing_is_refused_and_ends_the_connection, 0,
                        LENGTH_OF(ambiguous));
    tcase_add_test(tests, a_browsers_headers_fit_with_six_kibibytes_of_cookies);
    tcase_add_test(tests, headers_beyond_the_limit_are_refused);
    tcase_add_test(tests, no_size_of_headers_has_a_request_acted_on_and_its_reply_lost);
    tcase_add_test(tests, a_body_that_ran_out_of_memory_becomes_a_clean_refusal);
    tcase_add_test(tests, metrics_count_by_route_and_never_by_a_clients_path);
    return suite;
}
