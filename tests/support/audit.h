/*
 * Threads that play both games through crashes and outages, and remember every state that the
 * server acknowledged. A lost or doubled move fails the test as soon as one of them sees it.
 */
#ifndef TESTS_SUPPORT_AUDIT_H
#define TESTS_SUPPORT_AUDIT_H

#include "support/client.h"

typedef struct audit audit;

/* With `evicting`, the server is near its limits, and games that have ended may vanish. */
audit *audit_start(int port, bool evicting);

/* Follows a restart to a new port. */
void audit_move(audit *players, int port);

/* Returns once that many more moves have been acknowledged. */
void audit_await(audit *players, int moves);

/* Stops play, compares every game with what `reader`'s server has, and frees the audit. */
void audit_finish(audit *players, client *reader);

#endif
