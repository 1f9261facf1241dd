/* Reading the leaderboards: an entry for each account, fastest first. bests.h writes them. */
#ifndef TABLES_LEADERBOARDS_H
#define TABLES_LEADERBOARDS_H

#include "base/calendar.h"
#include "tables/accounts.h"
#include "tables/category.h"

typedef struct leaderboard {
    category category;
    period period;
    bool is_for_bots;
    bool only_verified;
} leaderboard;

typedef struct leaderboard_entry {
    int64_t rank; /* from 1; 0 for a banned account's, which is not shown */
    id account;
    char name[ACCOUNT_NAME_SIZE];
    standing standing;
    id game;
    int64_t time_ms, date_ms;
    int bbbv;
    bool has_replay;
} leaderboard_entry;

#define VERIFIED_SUFFIX " verified"

/* A leaderboard's name in `bests`. In ranks.h its verified entries are a second list. */
typedef struct leaderboard_name {
    char text[96];
} leaderboard_name;

leaderboard_name leaderboard_name_of(const leaderboard *board, bool for_verified);

int64_t leaderboard_total(sql *db, const leaderboard *board);

/* Adds a page of entries to an array. */
void leaderboard_list(sql *db, const leaderboard *board, int64_t offset, int limit, buffer *page);

/* An account's best there, with no rank yet; false if it has none. */
bool leaderboard_find(sql *db, const leaderboard *board, const id *owner, leaderboard_entry *found);

/* Sets the rank of an entry that was found, and returns whether it is shown. */
bool leaderboard_rank(sql *db, const leaderboard *board, leaderboard_entry *entry);

#endif
