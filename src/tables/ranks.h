/*
 * Places in long lists of times, without counting the rows above them. A list is known by a name,
 * and its owner tells of every entry that comes or goes. Equal times are for the owner to order.
 */
#ifndef TABLES_RANKS_H
#define TABLES_RANKS_H

#include "sql/sql.h"

/* Notes that a list has gained (1) or lost (-1) an entry. */
void ranks_count(sql *db, const char *list, int64_t time_ms, int change);

/*
 * A statement that does the same for many entries: each row of `FROM entries` has a time_ms, and
 * `list` names its list. After a loss, ranks_drop_empty() follows.
 */
#define RANKS_COUNT_ALL(list, entries, change)                                                     \
    "INSERT INTO rank_counts SELECT " list ", column1, time_ms / column1, " change " * count(*)"   \
    " FROM (VALUES (1), (256), (65536)) AS widths, " entries " GROUP BY 1, 2, 3" RANKS_ADD
#define RANKS_ADD                                                                                  \
    " ON CONFLICT (list, width, bucket)"                                                           \
    " DO UPDATE SET entries = rank_counts.entries + excluded.entries"
void ranks_drop_empty(sql *db);

int64_t ranks_total(sql *db, const char *list);

/* How many entries have a time below this one. */
int64_t ranks_faster(sql *db, const char *list, int64_t time_ms);

/* A point in a list: the entries from this time on, but for the first few. */
typedef struct rank_place {
    int64_t time_ms;
    int64_t ties_before;
} rank_place;

/* Finds where to read on from, to pass over `offset` entries; false if that leaves none. */
bool ranks_find(sql *db, const char *list, int64_t offset, rank_place *found);

#endif
