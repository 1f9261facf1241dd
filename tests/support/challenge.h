/* Challenges, through the API. Each call acts as whichever account its client does. */
#ifndef TESTS_SUPPORT_CHALLENGE_H
#define TESTS_SUPPORT_CHALLENGE_H

#include "support/member.h"

typedef struct test_challenge {
    char id[PLAY_ID_SIZE];
} test_challenge;

#define THE_DAILY (&(test_challenge){"daily"})

/* Makes one from fields such as "'race':true". */
test_challenge challenge_make(client *user, const char *fields_format, ...)
    __attribute__((format(printf, 2, 3)));

/* The challenge that a reply is about. */
test_challenge challenge_of(const reply *answer);

/* These return whatever the reply is. `route` is such as "/start" or "/challenge/join". */
const reply *challenge_read(client *user, const test_challenge *held);
const reply *challenge_post(client *user, const char *route, const test_challenge *held);
const reply *challenge_remove(client *user, const test_challenge *held, const member *entrant);

/* The attempt that /start gives. In a countdown it waits for the race to open. */
test_game challenge_attempt(client *user, const test_challenge *held);

/* Sends /start on a connection of its own, and reads nothing. */
void challenge_send_start(wire *connection, const member *who, const test_challenge *held);

/*
 * Sends many requests at once, in turn to two ports that may be the same: starts of a board that
 * has yet to be dealt, and then moves. Two boards are dealt in all.
 */
void challenge_expect_one_attempt_and_every_move(client *user, int port, int other_port);

/* Digs every hidden cell in turn until the game ends, as good as surely by a mine. */
const reply *challenge_blunder(const test_game *game);

/* Opens a race's events, on a connection for the caller to close. */
wire *challenge_follow(int port, const test_challenge *race);

/* Reads events until one has this JSON, with ' for ", at `path`. */
const reply *challenge_await_event(wire *events, const char *path, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
