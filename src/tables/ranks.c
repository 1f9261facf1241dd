/*
 * Each list's entries are counted by bucket of time, at three widths: a millisecond, about a
 * quarter of a second, and about a minute. A bucket holds 256 of the next narrower ones. The
 * entries below a time are then the wide buckets before its own, the middle ones before its own
 * within that, and likewise the narrow ones: a few hundred rows at most, however long the list.
 */
#include "tables/ranks.h"

enum {
    WIDEST = 65536,
    FAN_OUT = 256,
};

void ranks_count(sql *db, const char *list, int64_t time_ms, int change)
{
    sql_run(
        db,
        "INSERT INTO rank_counts"
        " VALUES (?1, 1, ?2, ?3), (?1, 256, ?2 / 256, ?3), (?1, 65536, ?2 / 65536, ?3)" RANKS_ADD,
        SQL_TEXT(list), SQL_INT(time_ms), SQL_INT(change));
    /* In this list alone, or PostgreSQL would pass again all that the transaction has deleted. */
    if (change < 0)
        sql_run(db,
                "DELETE FROM rank_counts INDEXED BY rank_counts_emptied"
                " WHERE list = ?1 AND entries = 0",
                SQL_TEXT(list));
}

void ranks_drop_empty(sql *db)
{
    sql_run(db, "DELETE FROM rank_counts WHERE entries = 0");
}

#define SUM_OF(buckets)                                                                            \
    "(SELECT CAST(coalesce(sum(entries), 0) AS bigint) FROM rank_counts"                           \
    " WHERE list = ?1 AND " buckets ")"

int64_t ranks_total(sql *db, const char *list)
{
    return sql_number(db, "SELECT " SUM_OF("width = 65536"), SQL_TEXT(list));
}

#define WIDE_BEFORE SUM_OF("width = 65536 AND bucket < ?2 / 65536")
#define MIDDLE_BEFORE SUM_OF("width = 256 AND bucket >= ?2 / 65536 * 256 AND bucket < ?2 / 256")
#define NARROW_BEFORE SUM_OF("width = 1 AND bucket >= ?2 / 256 * 256 AND bucket < ?2")

int64_t ranks_faster(sql *db, const char *list, int64_t time_ms)
{
    return sql_number(db, "SELECT " WIDE_BEFORE " + " MIDDLE_BEFORE " + " NARROW_BEFORE,
                      SQL_TEXT(list), SQL_INT(time_ms));
}

/* Moves `place` on, from the start of a wider bucket, to that of the one of this width. */
static bool narrow(sql *db, const char *list, int64_t width, rank_place *place)
{
    int64_t first = place->time_ms / width;
    sql_rows buckets = sql_query(db,
                                 "SELECT bucket, entries FROM rank_counts"
                                 " WHERE list = ?1 AND width = ?2 AND bucket >= ?3 AND bucket < ?4"
                                 " ORDER BY bucket",
                                 SQL_TEXT(list), SQL_INT(width), SQL_INT(first),
                                 SQL_INT(width == WIDEST ? INT64_MAX : first + FAN_OUT));

    while (sql_next(&buckets)) {
        int64_t entries = sql_int(&buckets, 1);

        if (place->ties_before < entries) {
            place->time_ms = sql_int(&buckets, 0) * width;
            sql_stop(&buckets);
            return true;
        }
        place->ties_before -= entries;
    }
    return false;
}

bool ranks_find(sql *db, const char *list, int64_t offset, rank_place *found)
{
    *found = (rank_place){.ties_before = offset};
    for (int64_t width = WIDEST; width > 0 && offset > 0; width /= FAN_OUT) {
        if (!narrow(db, list, width, found))
            return false;
    }
    return true;
}
