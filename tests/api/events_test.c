/* GET /events. */
#include "support/fixture.h"

#include <stdlib.h>

static const reply *next_state(wire *stream)
{
    const reply *event = wire_read_event(stream);

    require(event, "the stream has ended early");
    assert_header(event, "event", "state");
    ck_assert_int_eq(strtol(reply_header(event, "id"), NULL, 10), reply_int(event, "version"));
    return event;
}

/* Reads the head, and leaves the rest to the caller. */
static const reply *ask(wire *stream, const char *id_name, const char *id, const char *header)
{
    buffer target = {0};

    buffer_add_format(&target, API "/events?%s=%s", id_name, id);
    ck_assert(client_write(
        stream, &(client_request){.target = buffer_text(&target), .headers = LIST(header)}));
    buffer_free(&target);
    return wire_read_reply(stream);
}

START_TEST(a_stream_gives_the_state_now_then_after_each_move_and_ends_with_the_game)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");
    wire *stream = client_watch(user, game.watch_id);

    assert_json(next_state(stream), "{'watchId':'%s','status':'ready','version':0}", game.watch_id);
    play_dig(&game, 0, 0);
    assert_json(next_state(stream), "{'version':1,'board':['01##','02##','01##']}");
    play_dig(&game, 3, 0);
    play_with(&game, "/flag", "'row':0,'col':2,'view':'changes'");
    assert_json(next_state(stream), "{'version':2,'board':['01F#','02##','01##'],"
                                    "'lastMove':{'action':'flag','row':0,'col':2}}");
    play_dig(&game, 2, 2);
    assert_json(next_state(stream), "{'version':3,'status':'lost','stats':{'clicks':3}}");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
}

START_TEST(every_watcher_reaches_the_end_in_order_and_never_sees_the_game_id)
{
    test_game game = play_start(user, "difficulty=medium&noGuess=true");
    wire *streams[5];

    for (int i = 0; i < LENGTH_OF(streams); i++)
        streams[i] = client_watch(user, game.watch_id);
    const reply *won = play_to_end(&game);

    for (int i = 0; i < LENGTH_OF(streams); i++) {
        const reply *event = NULL;

        for (int version = -1; version < reply_int(won, "version");) {
            event = next_state(streams[i]);
            assert_lacks(event->body, game.id);
            assert_lacks(event->body, "layout");
            ck_assert_int_gt(reply_int(event, "version"), version);
            version = reply_int(event, "version");
        }
        ck_assert(replies_agree(event, won, "board") && replies_agree(event, won, "record"));
        ck_assert_ptr_null(wire_read_event(streams[i]));
        wire_close(streams[i]);
    }
}

START_TEST(the_player_can_follow_the_game_too)
{
    test_game game = small_game_in_play();
    wire *stream = wire_open(server->port);
    const reply *head = ask(stream, "gameId", game.id, "Origin: https://example.org");

    assert_status(head, 200);
    assert_header(head, "Cache-Control", "no-store");
    assert_header(head, "Access-Control-Allow-Origin", "*");
    assert_json(next_state(stream), "{'gameId':'%s','version':1}", game.id);
    wire_close(stream);
}

START_TEST(a_reader_that_missed_the_end_gets_it)
{
    test_game game = small_game_in_play();
    wire *stream = wire_open(server->port);

    play_resign(&game);
    assert_status(ask(stream, "watchId", game.watch_id, "Last-Event-ID: 1"), 200);
    assert_json(next_state(stream), "{'version':2,'status':'lost'}");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
}

START_TEST(a_reader_that_has_seen_the_end_is_told_not_to_reconnect)
{
    test_game game = small_game_in_play();
    wire *during = wire_open(server->port);
    wire *after = wire_open(server->port);

    assert_status(ask(during, "watchId", game.watch_id, "Last-Event-ID: 1"), 200);
    play_resign(&game);
    assert_status(ask(after, "watchId", game.watch_id, "Last-Event-ID: 2"), 204);
    wire_close(during);
    wire_close(after);
}

START_TEST(a_watcher_who_leaves_does_not_disturb_the_game)
{
    test_game game = small_game_in_play();

    wire_close(client_watch(user, game.watch_id));
    assert_json(small_game_win(&game), "{'version':5}");
}

START_TEST(a_watched_game_stays_live_without_a_cache)
{
    restart_with("--cache-mb", "0");
    test_game game = small_game_in_play();
    wire *stream = client_watch(user, game.watch_id);

    assert_json(next_state(stream), "{'version':1}");
    small_game_in_play();
    play_flag(&game, 0, 2);
    assert_json(next_state(stream), "{'version':2}");
    wire_close(stream);
}

START_TEST(a_stream_ends_when_its_game_expires)
{
    wire *stream = NULL;
    test_game game;

    restart_with("--game-ttl", "1");
    /* On a busy machine a game can expire before it is watched. */
    do {
        wire_close(stream);
        stream = wire_open(server->port);
        game = play_start(user, "{}");
    } while (ask(stream, "watchId", game.watch_id, NULL)->status == 400);
    while (wire_read_event(stream))
        continue;
    assert_problem(play_state(&game), 400, "unknown_game", NULL);
    wire_close(stream);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "events", a_stream_gives_the_state_now_then_after_each_move_and_ends_with_the_game,
        every_watcher_reaches_the_end_in_order_and_never_sees_the_game_id,
        the_player_can_follow_the_game_too, a_reader_that_missed_the_end_gets_it,
        a_reader_that_has_seen_the_end_is_told_not_to_reconnect,
        a_watcher_who_leaves_does_not_disturb_the_game, a_watched_game_stays_live_without_a_cache,
        a_stream_ends_when_its_game_expires);
}
