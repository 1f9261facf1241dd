/* Many players on one server, each in the middle of a scripted game. */
#ifndef TESTS_BENCH_CROWD_H
#define TESTS_BENCH_CROWD_H

#include "bench/load.h"

enum {
    CROWD_PLAYERS = 10000
};

typedef struct crowd crowd;

typedef struct crowd_options {
    int players;         /* at least one a connection; by default CROWD_PLAYERS */
    int moves_made;      /* by default any number, so that games end and start at an even rate */
    bool replies_fixed;  /* the server plays no game, so none is ever won */
    bool is_owned;       /* each player has an account, and starts games with its token */
    bool is_half_ranked; /* every other player does so, and plays script_for_known_key() */
} crowd_options;

/* Starts each player's game, and sends its first moves as one batch. */
crowd *crowd_gather(int port, crowd_options options);
void crowd_free(crowd *players);

/* A random player makes the next move of the script, or after the win starts a new game. */
load_source crowd_moves(crowd *players);

/* A random player reads the state. */
load_source crowd_reads(crowd *players);

const char *crowd_game_id(const crowd *players, int player);

#endif
