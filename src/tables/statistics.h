/* How an account has fared in each category, for ever. */
#ifndef TABLES_STATISTICS_H
#define TABLES_STATISTICS_H

#include "tables/category.h"

typedef struct statistics {
    int64_t played, won;
    int64_t streak, best_streak;
} statistics;

/* False if the account has played nothing in the category. */
bool statistics_find(sql *db, const id *owner, category within, statistics *found);

/* These two need the account's lock. */
void statistics_count(sql *db, const id *owner, category within, bool is_win);
void statistics_remove(sql *db, const id *owner);

#endif
