/* What a won game is worth, for the records and for the leaderboards. */
#ifndef GAME_VERDICT_H
#define GAME_VERDICT_H

#include "game/snapshot.h"

typedef enum verdict {
    VERDICT_COUNTS,
    VERDICT_UNRANKED,
    VERDICT_HINTS,
    VERDICT_BOT,
    VERDICT_BANNED,
    VERDICT_EASY_BOARD,
    VERDICT_TOO_FAST,
    VERDICT_LIST_FULL,
} verdict;

enum {
    VERDICTS = VERDICT_LIST_FULL + 1
};

extern const char *const verdict_names[VERDICTS];

/* Returns the `too_fast` of a game just won. `max_speed` is in 3BV a second; 0 is no limit. */
uint8_t verdict_judge_speed(const snapshot *won, double max_speed);

/* VERDICT_LIST_FULL is also the verdict on a win that has yet to be entered. */
verdict verdict_for_record(const snapshot *won);

verdict verdict_for_leaderboard(const snapshot *won);

/* Whether it is a win of a daily that the standings leave out. */
bool verdict_is_too_fast_for_daily(const snapshot *game);

/* The least 3BV of a board of this difficulty that counts for its leaderboards. */
int verdict_least_bbbv(const ms_difficulty *difficulty);

#endif
