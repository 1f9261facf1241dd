/* `minesweeperd check` on PostgreSQL. Each statement stands alone, so no replica is held up. */
#include "sql/damage.h"
#include "sql/postgres.h"
#include "store/inspection.h"
#include "store/postgres/games.h"
#include "tables/schema.h"

#include <limits.h>

static id last_id(void)
{
    id last;

    memset(last.bytes, UCHAR_MAX, sizeof last.bytes);
    return last;
}

/* Checks the first games in a range of ids, and moves its start past them. Returns how many. */
static int check_some(sql *db, id *after, const id *up_to, store_inspector *told)
{
    sql_rows rows = sql_query(db,
                              "SELECT id, size, " PG_HISTORY " FROM games AS game"
                              " WHERE id > ?1 AND id <= ?2 ORDER BY id LIMIT 200",
                              SQL_ID(after), SQL_ID(up_to));
    int count = 0;

    for (; sql_next(&rows); count++) {
        buffer history = {0};

        *after = sql_id(&rows, 0);
        sql_add_bytes(&rows, 2, &history);
        if (!db->state && (int64_t)history.size != sql_int(&rows, 1))
            store_inspector_report(told, after, "a game's history has the wrong length");
        else if (!db->state)
            store_inspector_read(told, db, after, history.data, history.size);
        buffer_free(&history);
    }
    return count;
}

/* Finds the next id a bit at a time, since even to select it would read its row. */
static id find_next_id(sql *db, const id *after)
{
    id next = last_id();

    for (size_t bit = 0; bit < sizeof next.bytes * CHAR_BIT; bit++) {
        id lower = next;

        lower.bytes[bit / CHAR_BIT] ^= 0x80 >> bit % CHAR_BIT;
        bool has_row =
            sql_number(db, "SELECT size FROM games WHERE id > ?1 AND id <= ?2 ORDER BY id LIMIT 1",
                       SQL_ID(after), SQL_ID(&lower));
        if (sql_forgive_damage(db) || has_row)
            next = lower;
    }
    return next;
}

static void check_games(sql *db, store_inspector *told)
{
    const id last = last_id();
    id after = {0};

    while (!db->state && !id_equal(&after, &last)) {
        int count = check_some(db, &after, &last, told);

        if (!sql_forgive_damage(db)) {
            after = count > 0 ? after : last;
            continue;
        }

        /* One game at a time, until the damage is behind. */
        for (bool is_past = false; !is_past && !db->state && !id_equal(&after, &last);) {
            id next = find_next_id(db, &after);
            id adjacent = after;

            adjacent.bytes[sizeof adjacent.bytes - 1] = next.bytes[sizeof next.bytes - 1];
            /* No two games are so close. */
            if (id_equal(&adjacent, &next) || memcmp(&next, &after, sizeof next) < 0)
                sql_fail(db, SQL_REJECTED, "the index of games is damaged: try REINDEX");
            check_some(db, &after, &next, told);
            is_past = sql_forgive_damage(db);
            if (is_past)
                store_inspector_report(told, &next, STORE_FAULT_UNREADABLE_ROW);
            after = next;
        }
    }
}

/* PostgreSQL takes a page of zeros for an empty one, so its games are missed only by the totals. */
static void check_totals(sql *db, store_inspector *told)
{
    bool agree = sql_number(db, "SELECT (count(*), coalesce(sum(size), 0)) ="
                                "  (SELECT coalesce(sum(games), 0), coalesce(sum(bytes), 0)"
                                "   FROM usage) FROM games WHERE NOT kept");

    if (sql_forgive_damage(db))
        store_inspector_report_table(told, "games");
    else if (!db->state && !agree)
        store_inspector_report(told, NULL, "the games do not add up to the totals in usage");
}

static void check_table(sql *db, const char *table, store_inspector *told)
{
    buffer select = {0};

    buffer_add_format(&select, "SELECT count(whole::text) FROM %s AS whole", table);
    if (sql_checked_text(db, &select) &&
        sql_number(db, "SELECT to_regclass(?1) IS NOT NULL", SQL_TEXT(table)))
        sql_script(db, select.data);
    if (sql_forgive_damage(db))
        store_inspector_report_table(told, table);
    buffer_free(&select);
}

bool postgres_check(const char *url, store_inspector *told, failure *why)
{
    sql db = {0};

    sql_connect_postgres(&db, url, SQL_PATIENT);
    if (sql_inspect(&db, &current_schema) == 0)
        sql_fail(&db, SQL_REJECTED, "it holds no games");
    check_games(&db, told);
    check_totals(&db, told);
    for (const char *const *table = portable_tables; *table; table++)
        check_table(&db, *table, told);
    sql_close(&db);
    return !db.state || failure_set(why, "cannot check the PostgreSQL database: %s", db.why.text);
}
