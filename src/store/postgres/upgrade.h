/* Migrating a database that other servers may share. */
#ifndef STORE_POSTGRES_UPGRADE_H
#define STORE_POSTGRES_UPGRADE_H

#include "sql/sql.h"

/*
 * As sql_migrate(), but fails while a replica of an older release is running. That replica would
 * not notice the new schema, and would go on writing by the old rules.
 */
void pg_upgrade(sql *db);

#endif
