/* Keeps the rows that pile up for ever within their share of --max-db-mb, oldest first. */
#ifndef TABLES_PURGE_H
#define TABLES_PURGE_H

#include "sql/sql.h"

/* Removes a slice of the oldest rows, of whichever kind, and logs it. False if none may go. */
bool purge_oldest(sql *db, int64_t now_ms);

#endif
