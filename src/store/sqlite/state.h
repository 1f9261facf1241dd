/* What the files of the SQLite back end share. */
#ifndef STORE_SQLITE_STATE_H
#define STORE_SQLITE_STATE_H

#include "store/sqlite/checkpoints.h"
#include "store/sqlite/file.h"
#include "store/sqlite/journal.h"
#include "store/sqlite/whereabouts.h"

typedef struct sqlite_store {
    database_file file;
    whereabouts place;
    sql reader; /* not open for a database in memory */
    checkpoints wal;
    journal games;
    buffer damaged_rows; /* the numbers of games that cannot be removed, in order */
    buffer discarded;    /* the ids of those that the transaction in hand removes for a task */
    int64_t tasks_us;    /* spent on the tasks of the batch in hand */
} sqlite_store;

/* Reports how a transaction of the writer's ended, and returns that. */
sql_state sqlite_report(store *db, sql_state ended);

/* As `remove_games` in backend.h, in transactions of its own. */
int sqlite_remove_games(store *db, sql *connection, removal_cause cause, int64_t active_by_ms,
                        int limit, store_usage *excess);

/* As `discard_games` there. */
void sqlite_discard_games(store *db, sql *connection, const buffer *ids);

#endif
