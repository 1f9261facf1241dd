/* Accounts, through the API. */
#ifndef TESTS_SUPPORT_MEMBER_H
#define TESTS_SUPPORT_MEMBER_H

#include "support/play.h"

/* The options under which a program's wins count as a person's would. */
#define ANY_SPEED "--max-record-speed", "1e9"

/* Fields for /start, and for its lists. Not easy, where a first dig wins one board in 70,000. */
#define MEMBER_GAME "difficulty=medium&noGuess=true"

typedef struct member {
    char id[PLAY_ID_SIZE];
    char token[40];
} member;

/* Makes an account from fields such as "'name':'Ada'", and has the client act as it. */
member member_join(client *user, const char *fields_format, ...)
    __attribute__((format(printf, 2, 3)));

/* The account of a reply that has a token. */
member member_of(const reply *answer);

/* Has the client act as this member, and returns it. */
client *as_member(client *user, const member *who);

/* Posts a body as this member on a connection of the caller's, and reads nothing. */
void member_send(wire *connection, const member *who, const char *target, const char *body);

/* A ranked game of MEMBER_GAME, after its first dig. */
test_game member_game_in_play(client *user);

/* Wins such a game for the client's account, taking at least so long. Returns the last reply. */
const reply *member_win(client *user, int least_ms);

#endif
