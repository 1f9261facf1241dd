#include "support/challenge.h"

#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

test_challenge challenge_of(const reply *answer)
{
    test_challenge held;

    assert_status(answer, 200);
    (void)snprintf(held.id, sizeof held.id, "%s", reply_text(answer, "challengeId"));
    return held;
}

test_challenge challenge_make(client *user, const char *fields_format, ...)
{
    va_list arguments;

    va_start(arguments, fields_format);
    char *fields = quoted_format(fields_format, arguments);
    va_end(arguments);

    const reply *made = client_post(user, API "/challenges", "{%s}", fields);
    free(fields);
    return challenge_of(made);
}

const reply *challenge_read(client *user, const test_challenge *held)
{
    return client_get(user, API "/challenge?challengeId=%s", held->id);
}

const reply *challenge_post(client *user, const char *route, const test_challenge *held)
{
    char target[64];

    (void)snprintf(target, sizeof target, API "%s", route);
    return client_post(user, target, "{'challengeId':'%s'}", held->id);
}

const reply *challenge_remove(client *user, const test_challenge *held, const member *entrant)
{
    return client_delete(user, API "/challenge/entrant?challengeId=%s&accountId=%s", held->id,
                         entrant->id);
}

/* Slowly, so that a wait stays within the rate limit. */
static bool pause_unless(bool is_done)
{
    if (!is_done)
        sleep_ms(50);
    return is_done;
}

test_game challenge_attempt(client *user, const test_challenge *held)
{
    const reply *started;

    eventually(
        pause_unless(!reply_header(started = challenge_post(user, "/start", held), "Retry-After")));
    return play_adopt(user, started);
}

void challenge_send_start(wire *connection, const member *who, const test_challenge *held)
{
    char body[64];

    (void)snprintf(body, sizeof body, "challengeId=%s", held->id);
    member_send(connection, who, API "/start", body);
}

void challenge_expect_one_attempt_and_every_move(client *user, int port, int other_port)
{
    wire *wires[24];
    member ada = member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");
    test_game game = challenge_attempt(user, &held);
    char flag[96];

    play_resign(&game);
    for (int i = 0; i < LENGTH_OF(wires); i++)
        wires[i] = wire_open(i % 2 ? port : other_port);
    for (int i = 0; i < LENGTH_OF(wires); i++)
        challenge_send_start(wires[i], &ada, &held);
    game = challenge_attempt(user, &held);
    for (int i = 0; i < LENGTH_OF(wires); i++)
        assert_json(wire_read_reply(wires[i]), "{'gameId':'%s','boardNumber':2}", game.id);
    assert_json(client_get(user, API "/games"), "{'total':2}");

    (void)snprintf(flag, sizeof flag, "gameId=%s&row=0&col=0", game.id);
    for (int i = 0; i < LENGTH_OF(wires); i++)
        client_write(wires[i], &(client_request){.target = API "/flag", .body = flag});
    for (int i = 0; i < LENGTH_OF(wires); i++) {
        assert_status(wire_read_reply(wires[i]), 200);
        wire_close(wires[i]);
    }
    assert_json(play_state(&game), "{'version':%d}", 1 + LENGTH_OF(wires));
}

const reply *challenge_blunder(const test_game *game)
{
    const reply *state = play_state(game);
    int cols = reply_int(state, "cols");

    for (int index = 0; strcmp(reply_text(state, "status"), "playing") == 0; index++) {
        if (play_cell(state, index / cols, index % cols) == '#')
            state = play_dig(game, index / cols, index % cols);
    }
    return state;
}

wire *challenge_follow(int port, const test_challenge *race)
{
    char target[128];

    (void)snprintf(target, sizeof target, API "/challenge/events?challengeId=%s", race->id);
    return client_open_stream(port, target);
}

const reply *challenge_await_event(wire *events, const char *path, const char *format, ...)
{
    va_list arguments;
    const reply *event;

    va_start(arguments, format);
    char *text = quoted_format(format, arguments);
    va_end(arguments);

    json_t *wanted = allocated(json_loads(text, JSON_DECODE_ANY, NULL));
    do {
        event = wire_read_event(events);
        require(event, "the stream ended before %s was %s", path, text);
    } while (!json_equal(reply_find(event, path), wanted));
    json_decref(wanted);
    free(text);
    return event;
}
