/* The parts of the solver's benchmark. Each prints its rows, and all times are CPU time. */
#ifndef TESTS_BENCH_SOLVER_BENCH_H
#define TESTS_BENCH_SOLVER_BENCH_H

#include <minesweeper/minesweeper.h>

void bench_boards(const char *sgt_mines);
void bench_probabilities(void);
void bench_games(int games);

/* `real_games` is the path of a games.json, or NULL. */
void bench_reviews(const char *real_games);

double cpu_seconds(void);

/* The key of a seed such as "corner 7". */
ms_key numbered_key(const char *series, int number);

/* Ends the program if there is an error. */
void must(ms_error error);

const char *verdict(bool met);

#endif
