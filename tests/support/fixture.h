/* Suites in which each test has a daemon of its own. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "support/daemon.h"
#include "support/play.h"
#include "support/suite.h"

/*
 * The board of most tests. A dig at (0, 0) opens the two columns on the left:
 *
 *     0 1 * 1
 *     0 2 2 2
 *     0 1 * 1
 */
#define SMALL_LAYOUT "'layout':['..*.','....','..*.']"

/* Well formed, and no game's. */
#define UNUSED_ID "550e8400-e29b-41d4-a716-446655440000"

#define ADMIN_TOKEN "a-token-for-the-tests"

extern test_daemon *server;
extern client *user;

/* The suite of these tests. */
#define fixture_suite(name, ...) fixture_suite_of(name, (const TTest *const[]){__VA_ARGS__, NULL})

/* Starts the daemon again with these options, on the same database. */
#define restart_with(...) fixture_restart(LIST(__VA_ARGS__))

/* A body, with ' for ", that is invalid_request; and the field to be named, or NULL for any. */
typedef struct bad_body {
    const char *body, *field;
} bad_body;

/* Posts each of an array of them. With a `game`, a body is the fields that follow its gameId. */
#define assert_all_refused(game, route, bodies)                                                    \
    fixture_refuse(game, route, bodies, LENGTH_OF(bodies))

/* A game on the small board, dug at (0, 0). */
test_game small_game_in_play(void);

/* Opens the rest of the small board, in four moves. */
const reply *small_game_win(const test_game *game);

/* Waits until the game's clock has passed `elapsed_ms`. */
void wait_for_clock(const test_game *game, int elapsed_ms);

/* Whether two replies have the same value, which must be there, at `path`. */
bool replies_agree(const reply *a, const reply *b, const char *path);

/* For the macros above. */
Suite *fixture_suite_of(const char *name, const TTest *const *tests);
void fixture_restart(const char *const *args);
void fixture_refuse(const test_game *game, const char *route, const bad_body *bodies, int count);

#endif
