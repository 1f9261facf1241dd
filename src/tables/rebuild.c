#include "tables/rebuild.h"

#include "tables/ranks.h"

void rebuild_derived_data(sql *db)
{
    /* Such a game has lost its last move, and winning it again would enter its record twice. */
    sql_run(db, "DELETE FROM games WHERE NOT ended AND id IN (SELECT game FROM records)");
    sql_run(db,
            "UPDATE games SET kept = NOT kept WHERE kept <> (id IN (SELECT game FROM records))");
    sql_run(db, "DELETE FROM rank_counts WHERE list LIKE 'records %'");
    sql_run(db, RANKS_COUNT_ALL(
                    "'records ' || difficulty || CASE WHEN no_guess THEN ' no-guess' ELSE '' END",
                    "records WHERE true", "1"));
}
