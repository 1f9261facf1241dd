#include "soak/visits.h"

#include "support/play.h"
#include "support/suite.h"

#include <stdio.h>
#include <sys/socket.h>

static void win_a_record(const visitor *guest)
{
    play_ranked_win(guest->client, "'player':'visitor %d'", guest->visits);
    assert_status(client_get(guest->client, API "/records?noGuess=true"), 200);
}

static void play_watched(const visitor *guest)
{
    test_game game = play_start(guest->client, "{'difficulty':'medium'}");
    wire *stream = client_watch(guest->client, game.watch_id);

    play_to_end(&game);
    while (wire_read_event(stream))
        continue;
    wire_close(stream);
    assert_status(play_replay(&game), 200);
    assert_status(client_get(guest->client, API "/replay?gameId=%s&format=rawvf", game.id), 200);
}

static void ask_for_help_and_resign(const visitor *guest)
{
    test_game game = play_start(guest->client, "{'difficulty':'expert'}");

    assert_status(play_dig(&game, 8, 8), 200);
    assert_status(play_flag(&game, 0, 0), 200);
    assert_status(play_with(&game, "/hint", "'explain':true"), 200);
    assert_status(play_with(&game, "/analyze", "'lang':'ko'"), 200);
    assert_status(play_with(&game, "/player", "'player':'지뢰'"), 200);
    assert_json(play_resign(&game), "{'status':'lost'}");
    assert_problem(play_dig(&game, 0, 1), 409, "game_over", NULL);
}

static void import_and_batch(const visitor *guest)
{
    test_game game =
        play_adopt(guest->client, client_post(guest->client, API "/import", "*..\n...\n"));

    assert_json(play_with(&game, "/moves",
                          "'moves':[{'action':'dig','row':1,'col':1},"
                          "{'action':'flag','row':0,'col':0},{'action':'chord','row':1,'col':1}]"),
                "{'status':'won'}");
}

static void guess_the_number(const visitor *guest)
{
    test_game game = play_start(guest->client, "{'game':'number'}");

    for (int low = 1, high = 100; low <= high;) {
        int guess = (low + high) / 2;
        const char *hint = reply_text(play_with(&game, "/guess", "'guess':%d", guess), "hint");

        if (hint[0] != 'D')
            low = guess + 1;
        if (hint[0] != 'U')
            high = guess - 1;
    }
}

static void send_bad_requests(const visitor *guest)
{
    static const char oversized[300 * 1024];
    client *user = guest->client;

    assert_status(client_post(user, API "/start", "{'rows':"), 400);
    assert_status(client_post(user, API "/start", "unknown%d=1", guest->visits), 400);
    assert_status(client_post(user, API "/import", "*..\n.x\n"), 400);
    assert_status(client_post(user, API "/analyze", "{'board':['8#'],'mines':1}"), 422);
    assert_status(
        client_get(user, API "/state?watchId=%08d-0000-4000-8000-000000000000", guest->visits),
        400);
    assert_status(client_get(user, "/nowhere/%d", guest->visits), 404);
    assert_status(client_get(user, API "/dig"), 405);
    assert_status(client_send(user, &(client_request){.target = API "/start",
                                                      .body = oversized,
                                                      .size = sizeof oversized}),
                  413);
}

void drop(const visitor *guest, wire *connection)
{
    const struct linger reset = {.l_onoff = guest->visits % 2};

    require(setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset) == 0,
            "cannot set SO_LINGER");
    wire_close(connection);
}

static void send_and_drop(const visitor *guest, const char *text)
{
    wire *connection = wire_open(guest->port);

    require(wire_send_text(connection, text), "the server hung up");
    drop(guest, connection);
}

static void walk_away(const visitor *guest)
{
    test_game game = play_start(guest->client, "{'difficulty':'expert','noGuess':true}");
    wire *stream = client_watch(guest->client, game.watch_id);
    char dig[256];

    (void)snprintf(dig, sizeof dig,
                   "POST " API "/dig?gameId=%s&row=8&col=8 HTTP/1.1\r\nHost: a\r\n\r\n", game.id);
    send_and_drop(guest, dig);
    drop(guest, stream);
    send_and_drop(guest, "");
    send_and_drop(guest, "GET / HT");
    send_and_drop(guest, "GET / HTTP/1.1\r\nHost: a\r\n\r\n");
    send_and_drop(guest, "POST " API "/start HTTP/1.1\r\nHost: a\r\nContent-Length: 999\r\n\r\n{");
    send_and_drop(guest, "\x16\x03\x01 not HTTP\r\n\r\n");
}

void visit(const visitor *guest)
{
    /* An odd number of them, so that drop() does both. */
    static void (*const kinds[])(const visitor *) = {
        win_a_record,     play_watched,     ask_for_help_and_resign,
        import_and_batch, guess_the_number, send_bad_requests,
        walk_away,
    };

    kinds[guest->visits % LENGTH_OF(kinds)](guest);
}
