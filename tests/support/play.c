#include "support/play.h"

#include "support/suite.h"

#include <stdlib.h>

static void copy_id(char id[PLAY_ID_SIZE], const char *text)
{
    require(strlen(text) == PLAY_ID_SIZE - 1, "%s is no UUID", text);
    memcpy(id, text, PLAY_ID_SIZE);
}

test_game play_adopt(client *user, const reply *started)
{
    test_game game = {.client = user};

    copy_id(game.id, reply_text(started, "gameId"));
    if (reply_find(started, "watchId"))
        copy_id(game.watch_id, reply_text(started, "watchId"));
    return game;
}

test_game play_start(client *user, const char *body_format, ...)
{
    va_list arguments;

    va_start(arguments, body_format);
    char *body = quoted_format(body_format, arguments);
    va_end(arguments);
    const reply *started = client_post(user, API "/start", "%s", body);

    free(body);
    return play_adopt(user, started);
}

test_game play_layout_of(client *user, const reply *replay)
{
    char *layout = allocated(json_dumps(reply_find(replay, "layout"), 0));
    test_game game = play_start(user, "{'layout':%s}", layout);

    free(layout);
    return game;
}

static const reply *post(const test_game *game, const char *route, const char *fields)
{
    buffer target = {0};

    buffer_add_format(&target, API "%s", route);
    const reply *answer = client_post(game->client, buffer_text(&target), "{'gameId':'%s'%s%s}",
                                      game->id, *fields ? "," : "", fields);

    buffer_free(&target);
    return answer;
}

const reply *play_with(const test_game *game, const char *route, const char *fields_format, ...)
{
    va_list arguments;

    va_start(arguments, fields_format);
    char *fields = quoted_format(fields_format, arguments);
    va_end(arguments);
    const reply *answer = post(game, route, fields);

    free(fields);
    return answer;
}

const reply *play_dig(const test_game *game, int row, int col)
{
    return play_with(game, "/dig", "'row':%d,'col':%d", row, col);
}

const reply *play_flag(const test_game *game, int row, int col)
{
    return play_with(game, "/flag", "'row':%d,'col':%d", row, col);
}

const reply *play_mark(const test_game *game, int row, int col, const char *mark)
{
    return play_with(game, "/flag", "'row':%d,'col':%d,'mark':'%s'", row, col, mark);
}

const reply *play_chord(const test_game *game, int row, int col)
{
    return play_with(game, "/chord", "'row':%d,'col':%d", row, col);
}

const reply *play_hint(const test_game *game)
{
    return post(game, "/hint", "");
}

const reply *play_resign(const test_game *game)
{
    return post(game, "/resign", "");
}

const reply *play_state(const test_game *game)
{
    return client_get(game->client, API "/state?gameId=%s", game->id);
}

const reply *play_replay(const test_game *game)
{
    return client_get(game->client, API "/replay?gameId=%s", game->id);
}

char play_cell(const reply *state, int row, int col)
{
    const json_t *line = json_array_get(reply_find(state, "board"), (size_t)row);

    require((size_t)col < json_string_length(line), "no cell (%d, %d) in %s", row, col,
            state->body);
    return json_string_value(line)[col];
}
