/* A total is the sum of a few rows. A writer takes any that is free, so that none waits. */
#include "tables/totals.h"

void totals_add(sql *db, total_kind kind, int64_t amount)
{
    id slot;

    if (amount == 0 || sql_run(db,
                               "UPDATE totals SET amount = amount + ?2 WHERE kind = ?1 AND slot ="
                               " (SELECT slot FROM totals WHERE kind = ?1"
                               "  LIMIT 1 FOR UPDATE SKIP LOCKED)",
                               SQL_INT(kind), SQL_INT(amount)) > 0)
        return;
    if (!id_generate(&slot))
        sql_fail(db, SQL_REJECTED, "the system gave no randomness");
    sql_run(db, "INSERT INTO totals VALUES (?1, ?2, ?3)", SQL_INT(kind), SQL_ID(&slot),
            SQL_INT(amount));
}

int64_t totals_read(sql *db, total_kind kind)
{
    return sql_number(db, "SELECT CAST(sum(amount) AS bigint) FROM totals WHERE kind = ?1",
                      SQL_INT(kind));
}
