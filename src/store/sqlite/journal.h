/*
 * The games of a SQLite database: their rows, overlaid with the journal.
 *
 * A transaction's changes are stored as one row at the end of the journal, which costs the same
 * however many games there are. They are also held in memory, by game, and folded into the games'
 * rows much later, many moves at a time.
 *
 * Memory changes ahead of the commit. If the transaction then fails, memory is thrown away and read
 * back from the journal, exactly as after a crash.
 */
#ifndef STORE_SQLITE_JOURNAL_H
#define STORE_SQLITE_JOURNAL_H

#include "store/backend.h"
#include "store/sqlite/pending.h"
#include "store/sqlite/sql.h"

typedef struct journal {
    sql *db;
    int64_t fold_age_ms; /* how long a change may wait to be folded */
    int64_t now_ms;      /* of the transaction in hand */
    bool replayed;       /* memory agrees with the database */

    int64_t start, end; /* positions, which count bytes */
    buffer entries;     /* of the transaction in hand */
    store_usage folded;
    store_usage unfolded;
    pending_set pending;
} journal;

/* Readies a zeroed journal. Every change is folded before it is `ttl_ms` old. */
void journal_init(journal *games, sql *db, int64_t ttl_ms);
void journal_free(journal *games);

/* Every other call stands between these two. The end commits, and is false after any failure. */
void journal_begin(journal *games);
bool journal_end(journal *games);

/* Applies a commit's bytes if the game is at its revision. */
store_result journal_append(journal *games, const store_commit *commit);

store_result journal_load(journal *games, store_load *load);

/* Removes a game that has no pending changes. */
void journal_remove(journal *games, const id *game);

/* Brings one game's row up to date. */
void journal_fold_game(journal *games, const id *game);

/* Folds the oldest STORE_SLICE games, or fewer if they are huge, and trims the journal. */
void journal_fold_slice(journal *games);

/* Whether a game that has ended or has waited long is still to be folded. */
bool journal_has_due_games(const journal *games);

/* The bytes that a start would have to read back. */
int64_t journal_length(const journal *games);

store_usage journal_usage(const journal *games);

/* Notes that rows have been removed, or have gained or lost a record. */
void journal_recount(journal *games);

#endif
