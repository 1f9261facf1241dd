/* FILE.lock, which a server holds for as long as it has the database FILE open. */
#ifndef STORE_SQLITE_SERVER_LOCK_H
#define STORE_SQLITE_SERVER_LOCK_H

#include "base/span.h"
#include "sql/sql.h"

/* Each returns a descriptor that holds the lock until it is closed, or -1. */

/* As a server. If it cannot be had, `db` fails. */
int server_lock_take(sql *db, const char *database);

/* Keeps servers off a database that has been served, and fails `db` if one has it now. */
int server_lock_exclude(sql *db, span database);

#endif
