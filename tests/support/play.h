/* Playing through the API. */
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "support/client.h"

enum {
    PLAY_ID_SIZE = 37
};

typedef struct test_game {
    client *client; /* a copy of the game may be given another, for a thread or a replica */
    char id[PLAY_ID_SIZE];
    char watch_id[PLAY_ID_SIZE]; /* empty for the number game */
} test_game;

/* The body is a printf format with ' for ". Fails the test unless the game starts. */
test_game play_start(client *user, const char *body_format, ...)
    __attribute__((format(printf, 2, 3)));

/* Starts a game on the `layout` of a replay. */
test_game play_layout_of(client *user, const reply *replay);

/* The game that a reply to /start or /import has begun. */
test_game play_adopt(client *user, const reply *started);

/* Posts the gameId and `fields`, such as "'row':0,'col':1", to a route such as "/dig". */
const reply *play_with(const test_game *game, const char *route, const char *fields_format, ...)
    __attribute__((format(printf, 3, 4)));

/* These return whatever the reply is. */
const reply *play_dig(const test_game *game, int row, int col);
const reply *play_flag(const test_game *game, int row, int col);
const reply *play_mark(const test_game *game, int row, int col, const char *mark);
const reply *play_chord(const test_game *game, int row, int col);
const reply *play_hint(const test_game *game);
const reply *play_resign(const test_game *game);
const reply *play_state(const test_game *game);
const reply *play_replay(const test_game *game);

/* What a state's board shows in a cell. */
char play_cell(const reply *state, int row, int col);

/*
 * Digs what the solver proves safe, from the centre if nothing is open, until the game ends. Where
 * nothing is proved it digs the solver's guess. Returns the last reply.
 */
const reply *play_to_end(const test_game *game);

/* The same, but a refusal is the last reply, and does not fail the test. */
const reply *play_until_refused(const test_game *game);

/*
 * Wins a ranked no-guess game, which earns a record. `fields` are for /start, such as
 * "'player':'Ada'". Returns the winning reply.
 */
const reply *play_ranked_win(client *user, const char *fields_format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
