#include "http/capacity.h"
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

enum {
    WATCHERS = 5000,
    SHARE = 2000,
};

static test_daemon *server;
static test_game game;
static wire *streams[WATCHERS];

static void start(void)
{
    ck_assert_msg(raise_descriptor_limit() >= 16384, "these tests need ulimit -Hn of 16384");
    server = daemon_start(
        &(daemon_options){.args = LIST("--trusted-proxy", "127.0.0.1", "--rate-limit", "0")});
    game = play_start(server->client, "{'layout':['*..']}");
}

static void stop(void)
{
    for (int i = 0; i < WATCHERS; i++)
        wire_close(streams[i]);
    daemon_stop(server);
}

static wire *ask_to_watch(const char *const *headers)
{
    wire *stream = wire_open(server->port);
    buffer target = {0};

    buffer_add_format(&target, API "/events?watchId=%s", game.watch_id);
    require(
        client_write(stream, &(client_request){.target = buffer_text(&target), .headers = headers}),
        "the server has gone");
    buffer_free(&target);
    return stream;
}

static void expect_version(int count, int version)
{
    for (int i = 0; i < count; i++) {
        const reply *event = wire_read_event(streams[i]);

        require(event && reply_int(event, "version") == version, "watcher %d missed it", i);
    }
}

static void watch_with(int count, const char *const *headers)
{
    for (int i = 0; i < count; i++)
        streams[i] = ask_to_watch(headers);
    for (int i = 0; i < count; i++) {
        const reply *head = wire_read_reply(streams[i]);

        require(head && head->status == 200, "watcher %d was refused", i);
    }
    expect_version(count, 0);
}

START_TEST(a_move_reaches_thousands_of_watchers_and_the_end_frees_them_all)
{
    watch_with(WATCHERS, NULL);
    ck_assert_int_eq(metric_read(server->client, "http_streams"), WATCHERS);
    assert_json(play_dig(&game, 0, 0), "{'status':'lost'}");
    expect_version(WATCHERS, 1);
    eventually(metric_read(server->client, "http_connections") == 1);
    ck_assert_int_eq(metric_read(server->client, "http_streams"), 0);
}

START_TEST(a_client_with_its_share_of_streams_is_refused_another_and_others_are_not)
{
    watch_with(SHARE, LIST("X-Forwarded-For: 192.0.2.1"));
    streams[SHARE] = ask_to_watch(LIST("X-Forwarded-For: 192.0.2.1"));
    streams[SHARE + 1] = ask_to_watch(LIST("X-Forwarded-For: 192.0.2.2"));
    assert_problem(wire_read_reply(streams[SHARE]), 503, "server_busy", NULL);
    assert_status(wire_read_reply(streams[SHARE + 1]), 200);
}

START_TEST(a_school_that_lags_behind_the_largest_board_skips_ahead_and_is_not_cut_off)
{
    enum {
        SCHOOL = 600,
        MOVES = 30,
        CELLS = 255 * 255,
    };
    const char *last = "\"status\":\"lost\"";

    game = play_start(server->client, "{'rows':255,'cols':255,'mines':20000}");
    for (int i = 0; i < SCHOOL; i++) {
        streams[i] = ask_to_watch(LIST("X-Forwarded-For: 192.0.2.1"));
        assert_status(wire_read_reply(streams[i]), 200);
    }
    assert_status(play_dig(&game, 100, 100), 200);
    /* A watcher may skip any of the moves, so no fixed number of them fills every socket. */
    eventually(play_flag(&game, 0, 0)->status == 200 &&
               metric_read(server->client, "http_in_flight_bytes") > (int64_t)SCHOOL * CELLS);
    for (int col = 0; col < MOVES; col++)
        assert_status(play_flag(&game, 0, col), 200);
    assert_json(play_resign(&game), "{'status':'lost'}");

    /* Unparsed, so that the last of them is not kept waiting until it counts as stalled. */
    for (int i = 0; i < SCHOOL; i++) {
        const buffer *events = &streams[i]->received;

        wire_read_to_end(streams[i]);
        require(memmem(events->data, events->size, last, strlen(last)), "%d was cut off", i);
        require(events->size < (size_t)MOVES * CELLS / 2, "%d skipped too little", i);
        wire_close(streams[i]);
        streams[i] = NULL;
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("streams");
    TCase *tests = suite_add_case(suite, "streams");

    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, a_move_reaches_thousands_of_watchers_and_the_end_frees_them_all);
    tcase_add_test(tests, a_client_with_its_share_of_streams_is_refused_another_and_others_are_not);
    tcase_add_test(tests,
                   a_school_that_lags_behind_the_largest_board_skips_ahead_and_is_not_cut_off);
    return suite;
}
