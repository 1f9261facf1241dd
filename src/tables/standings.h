/* The rows of a challenge's entrants, and their order. What changes them is in entries.h. */
#ifndef TABLES_STANDINGS_H
#define TABLES_STANDINGS_H

#include "tables/challenges.h"

typedef struct entry {
    id account;
    standing standing; /* a copy of the account's */
    bool is_removed;   /* for good */
    bool is_too_fast;
    int64_t joined_ms;      /* after the challenge was made */
    int begun, played, won; /* counts of boards */
    id game;                /* the last attempt, if any is begun */
    int progress;           /* of the latest that ended */
    int progress_sum;
    int64_t time_ms, ended_ms; /* once any is played */

    /* In a listing. */
    int64_t rank;
    char name[ACCOUNT_NAME_SIZE];
    bool is_bot, has_replay;
} entry;

static inline bool entry_is_in_play(const entry *row)
{
    return row->begun > row->played;
}

/* Finds an account's row, whether it is shown or not. */
bool standings_find(sql *db, const id *held, const id *entrant, entry *found);

/* Replaces a row, under the challenge's lock. `before` is NULL to add one, `after` to remove it. */
void standings_write(sql *db, const challenge *held, const entry *before, const entry *after);

/* One of a challenge's two lists. */
typedef struct standings {
    const challenge *of;
    bool only_verified;
} standings;

int64_t standings_total(sql *db, standings list);
void standings_list(sql *db, standings list, int64_t offset, int limit, buffer *page);

/* Sets a row's rank; false if the list does not show it. */
bool standings_rank(sql *db, standings list, entry *row);

/*
 * Orders and ranks an array of all of a race's rows again. The caller has put the progress of each
 * board in play into its row's `progress`, and added it to `progress_sum`.
 */
void standings_reorder(buffer *rows);

/* Adds the ids of up to `most` attempts in play to an array. Returns how many. */
int standings_list_attempts(sql *db, const id *held, int most, buffer *games);

/* Removes up to `most` of the rows, and as many of their counts. Returns how many in all. */
int64_t standings_remove(sql *db, const id *held, int64_t most);

/* For after the counts of ranks.h have been lost. */
void standings_count_all(sql *db);

#endif
