/* For those that read on past damage. */
#ifndef SQL_DAMAGE_H
#define SQL_DAMAGE_H

#include "sql/sql.h"

/*
 * Returns whether the connection has failed on damage, and if so lets it go on. For statements that
 * only read, and on PostgreSQL only outside a transaction.
 */
static inline bool sql_forgive_damage(sql *db)
{
    bool is_damaged = db->state == SQL_DAMAGED;

    if (is_damaged)
        db->state = SQL_OK;
    return is_damaged;
}

#endif
