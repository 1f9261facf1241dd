/*
 * Threads that play both games through crashes and outages, and remember every state that the
 * server acknowledged. A lost or doubled move fails the test as soon as one of them sees it.
 */
#ifndef TESTS_SUPPORT_CROWD_H
#define TESTS_SUPPORT_CROWD_H

#include "support/client.h"

typedef struct crowd crowd;

/* With `evicting`, the server is near its limits, and games that have ended may vanish. */
crowd *crowd_start(int port, bool evicting);

/* Follows a restart to a new port. */
void crowd_move(crowd *players, int port);

/* Returns once that many more moves have been acknowledged. */
void crowd_await(crowd *players, int moves);

/* Stops play, compares every game with what `reader`'s server has, and frees the crowd. */
void crowd_finish(crowd *players, client *reader);

#endif
