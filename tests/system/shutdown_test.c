#include "support/daemon.h"
#include "support/member.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

#include <signal.h>

enum {
    PLAYERS = 32,
    QUEUED = 500, /* more than the server accepts before it sees a signal */
};

static const int signals[] = {SIGTERM, SIGINT, SIGHUP};

/* The tests themselves may be run with nohup. */
static void heed_hangups(void)
{
    (void)signal(SIGHUP, SIG_DFL);
}

static void ignore_hangups(void)
{
    (void)signal(SIGHUP, SIG_IGN);
}

START_TEST(a_signal_ends_the_streams_finishes_a_request_that_has_begun_and_refuses_new_clients)
{
    test_daemon *server = daemon_start(&(daemon_options){.prepare = heed_hangups});
    test_game game = play_start(server->client, "{}");
    wire *stream = client_watch(server->client, game.watch_id);
    wire *upload = wire_open(server->port);

    assert_json(wire_read_event(stream), "{'version':0}");
    ck_assert(wire_send_text(upload, "POST " API "/flag?row=0&col=0 HTTP/1.1\r\nHost: a\r\n"
                                     "Expect: 100-continue\r\nContent-Length: 43\r\n\r\n"));
    assert_status(wire_read_reply(upload), 100);
    ck_assert(wire_send_text(upload, "gameId="));
    process_signal(server->process, signals[_i]);

    ck_assert_ptr_null(wire_read_event(stream));
    ck_assert_ptr_null(wire_try_open("127.0.0.1", server->port, NULL));
    ck_assert(wire_send_text(upload, game.id));
    assert_json(wire_read_reply(upload), "{'version':1}");
    ck_assert_int_eq(process_wait(server->process), 0);
    wire_close(stream);
    wire_close(upload);
    daemon_stop(server);
}

START_TEST(under_nohup_a_hangup_does_not_stop_it)
{
    test_daemon *server = daemon_start(&(daemon_options){.prepare = ignore_hangups});

    /* If both counted, the hangup would be taken first. */
    process_signal(server->process, SIGHUP);
    daemon_terminate(server);
    assert_contains(daemon_log(server), "signal=\"Terminated\"");
    daemon_stop(server);
}

static void send_move(wire *connection, const char *target, const test_game *game)
{
    buffer body = {0};

    buffer_add_format(&body, "gameId=%s&row=0&col=0", game->id);
    ck_assert(
        client_write(connection, &(client_request){.target = target, .body = buffer_text(&body)}));
    buffer_free(&body);
}

START_TEST(moves_that_arrived_before_the_signal_are_answered_and_stored)
{
    test_daemon *server = daemon_start(NULL);
    test_game games[PLAYERS];
    wire *players[PLAYERS];

    for (int i = 0; i < PLAYERS; i++) {
        games[i] = play_start(server->client, "{}");
        players[i] = wire_open(server->port);
        send_move(players[i], API "/flag", &games[i]);
        assert_json(wire_read_reply(players[i]), "{'version':1}");
    }
    /* Paused, the server finds the signal and the unread moves waiting together. */
    process_pause(server->process);
    for (int i = 0; i < PLAYERS; i++)
        send_move(players[i], API "/flag", &games[i]);
    process_signal(server->process, SIGTERM);
    process_signal(server->process, SIGCONT);
    for (int i = 0; i < PLAYERS; i++) {
        assert_json(wire_read_reply(players[i]), "{'version':2}");
        wire_close(players[i]);
    }
    ck_assert_int_eq(process_wait(server->process), 0);

    daemon_restart(server);
    for (int i = 0; i < PLAYERS; i++)
        assert_json(play_state(&games[i]), "{'version':2}");
    daemon_stop(server);
}

START_TEST(a_stream_that_is_behind_ends_on_the_latest_state)
{
    enum {
        MOVES = 150 /* more than the watcher's burst of events */
    };
    const char *const *args = LIST("--rate-limit", "1", "--trusted-proxy", "127.0.0.1");
    test_daemon *server = daemon_start(&(daemon_options){.args = args});
    test_game game = play_start(server->client, "{}");
    wire *stream = wire_open(server->port);
    buffer target = {0};
    int version = 0;

    buffer_add_format(&target, API "/events?watchId=%s", game.watch_id);
    ck_assert(
        client_write(stream, &(client_request){.target = buffer_text(&target),
                                               .headers = LIST("X-Forwarded-For: 192.0.2.1")}));
    assert_status(wire_read_reply(stream), 200);
    for (int i = 0; i < MOVES; i++)
        assert_status(play_flag(&game, 0, 0), 200);
    daemon_terminate(server);
    for (const reply *event; (event = wire_read_event(stream));)
        version = reply_int(event, "version");
    ck_assert_int_eq(version, MOVES);
    buffer_free(&target);
    wire_close(stream);
    daemon_stop(server);
}

START_TEST(clients_that_are_still_queued_to_be_accepted_are_answered)
{
    test_daemon *server = daemon_start(NULL);
    wire *players[QUEUED];

    process_pause(server->process);
    for (int i = 0; i < QUEUED; i++) {
        players[i] = wire_open(server->port);
        ck_assert(
            client_write(players[i], &(client_request){.target = API "/start", .body = "{}"}));
    }
    process_signal(server->process, SIGTERM);
    process_signal(server->process, SIGCONT);
    for (int i = 0; i < QUEUED; i++) {
        assert_status(wire_read_reply(players[i]), 200);
        wire_close(players[i]);
    }
    ck_assert_int_eq(process_wait(server->process), 0);
    daemon_stop(server);
}

/* Never too many: a task that ends between the two readings is missed, as is one under way. */
static int64_t tasks_given(client *user)
{
    int64_t done = metric_tasks_done(user);

    return done + metric_read(user, "worker_queue_tasks");
}

START_TEST(work_that_has_not_begun_five_seconds_into_a_stop_is_refused)
{
    enum {
        DIGS = 40, /* each keeps the worker busy until the solver's budget is spent */
        CALLERS = DIGS + 2,
    };
    test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--threads", "1")});
    test_game games[DIGS];
    wire *callers[CALLERS];

    for (int i = 0; i < DIGS; i++)
        games[i] = play_start(server->client, "rows=255&cols=255&mines=20000&noGuess=true");

    member host = member_join(server->client, "'name':'Ada'");
    int64_t before = metric_tasks_done(server->client);
    for (int i = 0; i < CALLERS; i++)
        callers[i] = wire_open(server->port);
    for (int i = 0; i < DIGS; i++)
        send_move(callers[i], API "/dig", &games[i]);
    eventually(tasks_given(server->client) - before >= DIGS - 1);
    member_send(callers[DIGS], &host, API "/challenges", "{}");
    member_send(callers[DIGS + 1], &host, API "/analyze", "{\"board\":[\"1#\"],\"mines\":1}");
    eventually(tasks_given(server->client) - before >= CALLERS - 1);

    process_signal(server->process, SIGTERM);
    eventually(!wire_is_listened_on(server->port));
    process_pause(server->process);
    sleep_ms(5001);
    process_signal(server->process, SIGCONT);

    int refused = 0;
    for (int i = 0; i < DIGS; i++)
        refused += wire_read_reply(callers[i])->status == 503;
    ck_assert_int_gt(refused, 0);
    assert_problem(wire_read_reply(callers[DIGS]), 503, "server_busy", NULL);
    assert_problem(wire_read_reply(callers[DIGS + 1]), 503, "server_busy", NULL);
    for (int i = 0; i < CALLERS; i++)
        wire_close(callers[i]);
    ck_assert_int_eq(process_wait(server->process), 0);
    daemon_stop(server);
}

START_TEST(a_stop_leaves_the_rest_of_a_long_erasure_to_the_next_start)
{
    enum {
        GAMES = 300 /* more than go in one transaction */
    };
    test_daemon *server = daemon_start(NULL);
    member ada = member_join(server->client, "'name':'Ada'");
    buffer head = {0};

    for (int i = 0; i < GAMES; i++)
        member_game_in_play(server->client);

    wire *eraser = wire_open(server->port);
    buffer_add_format(&head,
                      "DELETE " API "/account HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\n"
                      "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n",
                      ada.token);
    ck_assert(wire_send_text(eraser, buffer_text(&head)));
    assert_status(wire_read_reply(eraser), 100);
    process_signal(server->process, SIGTERM);
    eventually(!wire_is_listened_on(server->port));
    ck_assert(wire_send_text(eraser, "{}"));
    assert_contains(wire_read_reply(eraser)->body, "The account has been erased");
    wire_close(eraser);
    ck_assert_int_eq(process_wait(server->process), 0);

    daemon_restart(server);
    assert_problem(client_get(server->client, API "/account"), 401, "unauthorized", NULL);
    eventually(metric_read(server->client, "store_games") == 0);
    buffer_free(&head);
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("shutdown");
    TCase *tests = suite_add_case(suite, "shutdown");

    tcase_add_loop_test(
        tests, a_signal_ends_the_streams_finishes_a_request_that_has_begun_and_refuses_new_clients,
        0, LENGTH_OF(signals));
    tcase_add_test(tests, under_nohup_a_hangup_does_not_stop_it);
    tcase_add_test(tests, moves_that_arrived_before_the_signal_are_answered_and_stored);
    tcase_add_test(tests, a_stream_that_is_behind_ends_on_the_latest_state);
    tcase_add_test(tests, clients_that_are_still_queued_to_be_accepted_are_answered);
    tcase_add_test(tests, work_that_has_not_begun_five_seconds_into_a_stop_is_refused);
    tcase_add_test(tests, a_stop_leaves_the_rest_of_a_long_erasure_to_the_next_start);
    return suite;
}
