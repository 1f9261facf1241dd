/* Whole expert games, worked out beforehand so that sending a move costs next to nothing. */
#ifndef TESTS_BENCH_SCRIPT_H
#define TESTS_BENCH_SCRIPT_H

#include <minesweeper/game.h>

enum {
    SCRIPTS = 1000,
    SCRIPT_MAX_MOVES = 600, /* a move a cell, and the tenth that changes nothing */
};

typedef struct script_move {
    uint8_t action; /* MS_DIG, MS_FLAG or MS_CHORD */
    uint8_t row, col;
} script_move;

/* The last move wins. */
typedef struct script {
    int seed;
    int count;
    script_move moves[SCRIPT_MAX_MOVES];
} script;

/* Any index from 0 will do: the scripts repeat. */
const script *script_at(int index);

/* The same for unseeded games, on a daemon with SAME_KEY. */
const script *script_for_known_key(int index);

#endif
