/* The rules of entering a challenge, and what its attempts and its entrants' fates do to it. */
#ifndef TABLES_ENTRIES_H
#define TABLES_ENTRIES_H

#include "tables/plays.h"
#include "tables/standings.h"

enum {
    ATTEMPTS_IN_PLAY_LIMIT = 20 /* for each account */
};

/* Whether an account may begin its next board; or else the first of these reasons that holds. */
typedef enum admission {
    ADMITTED,
    ADMISSION_CLOSED,
    ADMISSION_BANNED,
    ADMISSION_BOT,
    ADMISSION_REMOVED,
    ADMISSION_NOT_ENTERED,
    ADMISSION_NOT_OPEN,
    ADMISSION_IN_PLAY,
    ADMISSION_NO_BOARDS_LEFT,
    ADMISSION_TOO_MANY,
} admission;

/* Whether the reason keeps the account out of the challenge, a race's lobby included. */
static inline bool admission_shuts_out(admission reason)
{
    return reason == ADMISSION_CLOSED || reason == ADMISSION_BANNED || reason == ADMISSION_BOT ||
           reason == ADMISSION_REMOVED;
}

/* Also reads the account's row into `row`, which is zeroed if there is none. */
admission entries_admit(sql *db, const challenge *held, const account *player, int64_t now_ms,
                        entry *row);

/* How many places of a race are taken. */
int64_t entries_count(sql *db, const id *race);

/* ---- These need the account's lock, and then the challenge's. ---- */

void entries_add(sql *db, const challenge *held, const account *entrant, int64_t now_ms);

/* Bars an account for good, whether it has entered or not. Returns its row as it now is. */
entry entries_bar(sql *db, challenge *held, const account *barred, int64_t now_ms);

/* ---- These need the account's lock, and take the challenges'. ---- */

/* False unless the attempt is at the account's next board, and that is admitted. */
bool entries_begin_attempt(sql *db, const account *player, const play *begun);
void entries_end_attempt(sql *db, const play *ended, bool is_too_fast);

/* Follows a change of standing. A ban also closes the races that it has yet to start. */
void entries_follow_standing(sql *db, const account *member);

/* Takes the account out of every challenge, as entrant and as host. */
void entries_remove_all(sql *db, const account *member);

#endif
