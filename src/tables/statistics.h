/* How an account has fared in each category, for ever. */
#ifndef TABLES_STATISTICS_H
#define TABLES_STATISTICS_H

#include "tables/category.h"

typedef struct statistics {
    category within;
    int64_t played, won;
    int64_t streak, best_streak;
} statistics;

/* Fills an array with the statistics of each category that it has played, in their order. */
void statistics_list(sql *db, const id *owner, buffer *listed);

/* These two need the account's lock. */
void statistics_count(sql *db, const id *owner, category within, bool is_win);
void statistics_remove(sql *db, const id *owner);

#endif
