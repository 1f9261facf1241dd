#include "api/reply/names.h"

#include <minesweeper/review.h>

const char *const status_names[] = {
    [MS_READY] = "ready", [MS_PLAYING] = "playing", [MS_WON] = "won", [MS_LOST] = "lost", NULL,
};

const char *const action_names[] = {
    [MS_DIG] = "dig",   [MS_FLAG] = "flag",     [MS_CHORD] = "chord",
    [MS_HINT] = "hint", [MS_RESIGN] = "resign", NULL,
};

const char *const mark_names[] = {
    [MS_MARK_FLAG] = "flag",
    [MS_MARK_QUESTION] = "question",
    [MS_MARK_NONE] = "none",
    NULL,
};

const char *const first_dig_names[] = {
    [MS_FIRST_DIG_OPENING] = "opening",
    [MS_FIRST_DIG_SAFE] = "safe",
    NULL,
};

const char *const reason_names[] = {
    [MS_REASON_SINGLE] = "single", [MS_REASON_PAIR] = "pair",   [MS_REASON_SEARCH] = "search",
    [MS_REASON_COUNT] = "count",   [MS_REASON_GUESS] = "guess", NULL,
};

const char *const grade_names[] = {
    [MS_GRADE_SAFE] = "safe",         [MS_GRADE_FORCED] = "forced",
    [MS_GRADE_NEEDLESS] = "needless", [MS_GRADE_BLUNDER] = "blunder",
    [MS_GRADE_UNKNOWN] = "unknown",   NULL,
};

const char *const standing_names[] = {"ok", "verified", "banned", NULL};
const char *const accounts_mode_names[] = {"open", "admin", "off", NULL};
const char *const deal_names[] = {"same", "own", NULL};
