#include "tables/statistics.h"

#include <stdlib.h>

#define COUNTS "played, won, streak, best_streak"

static statistics read_counts(sql_rows *row, category within)
{
    return (statistics){within, sql_int(row, 0), sql_int(row, 1), sql_int(row, 2), sql_int(row, 3)};
}

static int compare_categories(const void *one, const void *other)
{
    return category_index(((const statistics *)one)->within) -
           category_index(((const statistics *)other)->within);
}

void statistics_list(sql *db, const id *owner, buffer *listed)
{
    sql_rows row =
        sql_query(db, "SELECT " COUNTS ", difficulty, no_guess FROM statistics WHERE account = ?1",
                  SQL_ID(owner));

    while (sql_next(&row)) {
        statistics each = read_counts(&row, category_read(&row, 4));

        if (each.within.difficulty)
            buffer_add(listed, &each, sizeof each);
    }
    sql_check_buffer(db, listed);
    if (listed->size > 0)
        qsort(listed->data, listed->size / sizeof(statistics), sizeof(statistics),
              compare_categories);
}

void statistics_count(sql *db, const id *owner, category within, bool is_win)
{
    sql_rows row = sql_query(db,
                             "SELECT " COUNTS " FROM statistics"
                             " WHERE account = ?1 AND difficulty = ?2 AND no_guess = ?3",
                             SQL_ID(owner), SQL_CATEGORY(within));
    statistics before = {0};

    while (sql_next(&row))
        before = read_counts(&row, within);

    int64_t streak = is_win ? before.streak + 1 : 0;
    sql_run(db,
            "INSERT INTO statistics VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT (account, difficulty, no_guess)"
            " DO UPDATE SET played = ?4, won = ?5, streak = ?6, best_streak = ?7",
            SQL_ID(owner), SQL_CATEGORY(within), SQL_INT(before.played + 1),
            SQL_INT(before.won + is_win), SQL_INT(streak),
            SQL_INT(streak > before.best_streak ? streak : before.best_streak));
}

void statistics_remove(sql *db, const id *owner)
{
    sql_run(db, "DELETE FROM statistics WHERE account = ?1", SQL_ID(owner));
}
