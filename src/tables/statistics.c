#include "tables/statistics.h"

bool statistics_find(sql *db, const id *owner, category within, statistics *found)
{
    sql_rows row = sql_query(db,
                             "SELECT played, won, streak, best_streak FROM statistics"
                             " WHERE account = ?1 AND difficulty = ?2 AND no_guess = ?3",
                             SQL_ID(owner), SQL_CATEGORY(within));

    *found = (statistics){0};
    while (sql_next(&row))
        *found =
            (statistics){sql_int(&row, 0), sql_int(&row, 1), sql_int(&row, 2), sql_int(&row, 3)};
    return found->played > 0;
}

void statistics_count(sql *db, const id *owner, category within, bool is_win)
{
    statistics before;

    statistics_find(db, owner, within, &before);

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
