/* Many readers of one race's events, who note when each event arrives. */
#ifndef TESTS_BENCH_SPECTATORS_H
#define TESTS_BENCH_SPECTATORS_H

#include "support/challenge.h"
#include "support/daemon.h"

typedef struct spectators spectators;

/* They are shared between two replicas. The racers must be named "Racer 0", "Racer 1" and so on. */
spectators *spectators_gather(test_daemon *const replicas[2], int count,
                              const test_challenge *race);

/* When a racer sent the move that brought it to this progress, or 0 if none did. */
typedef int64_t move_timer(int racer, int progress);

/*
 * Waits until all have seen every racer at `last_progress`, and frees them. Returns the p99, over
 * every move and every spectator, of the time until that spectator saw that move.
 */
double spectators_p99_ms(spectators *all, int racers, int last_progress, move_timer *sent_us);

#endif
