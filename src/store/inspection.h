/* `minesweeperd check` and `salvage`: reading all of a database, to learn what is damaged. */
#ifndef STORE_INSPECTION_H
#define STORE_INSPECTION_H

#include "sql/sql.h"

/* What the store, to which a game is only bytes, needs from the layer above. */
typedef struct store_inspector {
    /*
     * SQL_DAMAGED if it cannot be played through, and SQL_UNAVAILABLE if memory ran out.
     * In a salvage `db` is the new file, which it may write to.
     */
    sql_state (*read_history)(sql *db, const id *game, const void *bytes, size_t size);
    /* Optional. `game` is NULL for a fault that is no one game's. */
    void (*report)(const id *game, const char *fault);
    /* For a salvage: as rebuild_derived_data(). */
    int64_t (*rebuild)(sql *db);

    int64_t sound_games; /* out */
    int64_t faults;      /* out */
} store_inspector;

/* Changes nothing, and a server may be running. True if it got to the end, whatever it found. */
bool store_check(const char *location, store_inspector *told, failure *why);

/* Copies all that is readable of a SQLite database into a new file, and reports the rest. */
bool store_salvage(const char *location, const char *to, store_inspector *told, failure *why);

/* ---- For the back ends ---- */

bool sqlite_check(const char *location, store_inspector *told, failure *why);
bool postgres_check(const char *url, store_inspector *told, failure *why);

void store_inspector_report(store_inspector *told, const id *game, const char *fault);
void store_inspector_report_table(store_inspector *told, const char *table);

/* Counts the game as sound, or reports it; returns which. */
bool store_inspector_read(store_inspector *told, sql *db, const id *game, const void *history,
                          size_t size);

#define STORE_FAULT_UNREADABLE_ROW "a game's row cannot be read"

#endif
