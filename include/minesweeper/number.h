/* The number-guessing game. */
#ifndef MINESWEEPER_NUMBER_H
#define MINESWEEPER_NUMBER_H

#include <minesweeper/error.h>
#include <minesweeper/random.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MS_NUMBER_MIN 1
#define MS_NUMBER_MAX 100

typedef enum ms_number_hint {
    MS_NUMBER_UNTRIED,
    MS_NUMBER_UP,
    MS_NUMBER_DOWN,
    MS_NUMBER_CORRECT, /* the game is won */
} ms_number_hint;

/* A new game is all zeros but for its secret. */
typedef struct ms_number {
    int secret;
    int attempts;
    ms_number_hint hint; /* about the last guess */
} ms_number;

/* A new game, with a secret picked uniformly at random. */
ms_number ms_number_start(const ms_key *key);

/* MS_ERR_INVALID out of range, MS_ERR_GAME_OVER after the win, MS_ERR_MOVE_LIMIT. */
ms_error ms_number_guess(ms_number *game, int guess);

#ifdef __cplusplus
}
#endif

#endif
