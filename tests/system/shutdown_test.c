#include "support/daemon.h"
#include "support/play.h"
#include "support/suite.h"

#include <signal.h>

enum {
    PLAYERS = 32
};

static const int signals[] = {SIGTERM, SIGINT};

START_TEST(a_signal_ends_the_streams_finishes_a_request_that_has_begun_and_refuses_new_clients)
{
    test_daemon *server = daemon_start(NULL);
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

static void send_flag(wire *connection, const test_game *game)
{
    buffer body = {0};

    buffer_add_format(&body, "gameId=%s&row=0&col=0", game->id);
    ck_assert(client_write(connection,
                           &(client_request){.target = API "/flag", .body = buffer_text(&body)}));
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
        send_flag(players[i], &games[i]);
        assert_json(wire_read_reply(players[i]), "{'version':1}");
    }
    /* Paused, the server finds the signal and the unread moves waiting together. */
    process_pause(server->process);
    for (int i = 0; i < PLAYERS; i++)
        send_flag(players[i], &games[i]);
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

Suite *test_suite(void)
{
    Suite *suite = suite_create("shutdown");
    TCase *tests = suite_add_case(suite, "shutdown");

    tcase_add_loop_test(
        tests, a_signal_ends_the_streams_finishes_a_request_that_has_begun_and_refuses_new_clients,
        0, LENGTH_OF(signals));
    tcase_add_test(tests, moves_that_arrived_before_the_signal_are_answered_and_stored);
    return suite;
}
