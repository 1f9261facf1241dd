/* A player at a person's pace, whose latency shows what others do to the server. */
#ifndef TESTS_BENCH_ORDINARY_H
#define TESTS_BENCH_ORDINARY_H

#include "support/client.h"

typedef struct player {
    const char *name;
    const char *setup; /* of each game */
    const char *move;  /* the route that is timed */
    int moves_a_game;
    int pause_us; /* from the start of one move to the start of the next */
} player;

extern const player mover, digger;

const reply *start_game(client *user, const char *setup);

/* A move that an earlier one has made late is timed from when it was due, so no stall is hidden. */
double play_p99_ms(client *user, const player *ordinary, double seconds);

#endif
