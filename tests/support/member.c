#include "support/member.h"

#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

member member_of(const reply *answer)
{
    member who;

    assert_status(answer, 200);
    (void)snprintf(who.id, sizeof who.id, "%s", reply_text(answer, "accountId"));
    (void)snprintf(who.token, sizeof who.token, "%s", reply_text(answer, "token"));
    return who;
}

client *as_member(client *user, const member *who)
{
    client_authorize(user, who->token);
    return user;
}

member member_join(client *user, const char *fields_format, ...)
{
    va_list arguments;

    va_start(arguments, fields_format);
    char *fields = quoted_format(fields_format, arguments);
    va_end(arguments);
    member who = member_of(client_post(user, API "/accounts", "{%s}", fields));

    free(fields);
    as_member(user, &who);
    return who;
}

void member_send(wire *connection, const member *who, const char *target, const char *body)
{
    char authorization[96];
    const client_request request = {.target = target, .headers = LIST(authorization), .body = body};

    (void)snprintf(authorization, sizeof authorization, "Authorization: Bearer %s", who->token);
    require(client_write(connection, &request), "the server has gone");
}

test_game member_game_in_play(client *user)
{
    test_game game = play_start(user, MEMBER_GAME);

    assert_json(play_dig(&game, 8, 8), "{'status':'playing'}");
    return game;
}

const reply *member_win(client *user, int least_ms)
{
    test_game game = member_game_in_play(user);

    eventually(reply_int(play_state(&game), "elapsedMs") >= least_ms);
    const reply *won = play_to_end(&game);

    require(reply_int(won, "stats.bbbv") >= 30, "the board is too easy for a leaderboard");
    return won;
}
