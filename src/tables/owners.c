#include "tables/owners.h"

void owners_add(sql *db, const id *game, const id *owner)
{
    sql_run(db, "INSERT INTO owners VALUES (?1, ?2)", SQL_ID(game), SQL_ID(owner));
}

int owners_list_games(sql *db, const id *owner, int most, buffer *games)
{
    return sql_add_ids(sql_query(db, "SELECT game FROM owners WHERE account = ?1 LIMIT ?2",
                                 SQL_ID(owner), SQL_INT(most)),
                       games);
}

bool owners_have_abandoned(sql *db)
{
    return sql_number(db, "SELECT 1 FROM abandoned LIMIT 1");
}

bool owners_is_abandoned(sql *db, const id *game)
{
    return sql_number(db, "SELECT 1 FROM abandoned WHERE game = ?1", SQL_ID(game));
}

void owners_read_abandoned(sql *db, const id *game, buffer *history)
{
    sql_rows row = sql_query(db, "SELECT history FROM abandoned WHERE game = ?1", SQL_ID(game));

    while (sql_next(&row))
        sql_add_bytes(&row, 0, history);
}

bool owners_take_abandoned(sql *db, id *game, buffer *history)
{
    sql_rows row =
        sql_query(db, "DELETE FROM abandoned"
                      " WHERE game = (SELECT game FROM abandoned LIMIT 1 FOR UPDATE SKIP LOCKED)"
                      " RETURNING game, history");

    if (!sql_next(&row))
        return false;
    *game = sql_id(&row, 0);
    sql_add_bytes(&row, 1, history);
    return sql_finish(&row);
}
