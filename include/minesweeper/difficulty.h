/* The named board sizes. */
#ifndef MINESWEEPER_DIFFICULTY_H
#define MINESWEEPER_DIFFICULTY_H

#include <minesweeper/board.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ms_difficulty {
    const char *name;
    const char *alias; /* or NULL */
    ms_size size;
} ms_difficulty;

/* The difficulty at `index`, easiest first; NULL past the last. */
const ms_difficulty *ms_difficulty_at(size_t index);

/* The difficulty with exactly this name or alias, or NULL. */
const ms_difficulty *ms_difficulty_find(const char *name);

#ifdef __cplusplus
}
#endif

#endif
