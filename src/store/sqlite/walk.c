#include "store/sqlite/walk.h"

#include "sql/damage.h"

static bool can_seek(sql *db, const char *select, int64_t rowid)
{
    sql_number(db, select, SQL_INT(rowid));
    return !sql_forgive_damage(db);
}

/* Moves from a rowid that cannot be sought to the next that can; false if none is found. */
static bool hop(sql *db, const char *select, int64_t *rowid)
{
    int64_t bad = *rowid == INT64_MIN ? -1 : *rowid;
    int64_t stride = 1;

    for (;; stride *= 2) {
        if (stride > INT64_MAX / 2 || bad > INT64_MAX - stride)
            return false;
        if (can_seek(db, select, bad + stride))
            break;
        bad += stride;
    }
    while ((stride /= 2) > 0) {
        if (!can_seek(db, select, bad + stride))
            bad += stride;
    }
    *rowid = bad + 1;
    return true;
}

bool walk_by_rowid(sql *db, const char *select, row_visitor *visit, void *context)
{
    int64_t next = INT64_MIN;

    for (bool is_whole = true;; is_whole = false) {
        for (sql_rows rows = sql_query(db, select, SQL_INT(next)); sql_next(&rows);) {
            int64_t rowid = sql_int(&rows, 0);

            if (rowid >= next && rowid < INT64_MAX)
                next = rowid + 1;
            visit(context, &rows);
        }
        if (!sql_forgive_damage(db))
            return is_whole;
        if (!hop(db, select, &next))
            return false;
    }
}

static bool walk_until_damage(sql *db, const char *select, row_visitor *visit, void *context)
{
    for (sql_rows rows = sql_query(db, select); sql_next(&rows);)
        visit(context, &rows);
    return !sql_forgive_damage(db);
}

bool walk_from_both_ends(sql *db, const char *select, row_visitor *visit, void *context)
{
    if (walk_until_damage(db, select, visit, context))
        return true;
    sql_script(db, "PRAGMA reverse_unordered_selects = ON");
    walk_until_damage(db, select, visit, context);
    sql_script(db, "PRAGMA reverse_unordered_selects = OFF");
    return false;
}
