/*
 * The games of a SQLite database: their rows, overlaid with the journal.
 *
 * A transaction's changes are stored as one row at the end of the journal, which costs the same
 * however many games there are. They are also held in memory, by game, and folded into the games'
 * rows much later, many moves at a time.
 *
 * Memory changes only once a transaction has committed, so one that fails leaves nothing to undo.
 */
#ifndef STORE_SQLITE_JOURNAL_H
#define STORE_SQLITE_JOURNAL_H

#include "store/backend.h"
#include "store/sqlite/journal_entry.h"
#include "store/sqlite/pending.h"

enum {
    /* Longer, and more moves of a game fold at once; shorter, and a start has less to read back. */
    JOURNAL_TARGET = 16 << 20,
    JOURNAL_LIMIT = 20 << 20, /* past this, commits wait for folding */
};

typedef struct journal {
    sql *db;
    int64_t fold_age_ms; /* how long a change may wait to be folded */
    int64_t start, end;  /* positions, which count bytes */
    store_usage folded;
    store_usage unfolded;
    pending_set pending;
    bool has_damaged_end; /* of `games`, so new rows go at its start */

    /* Of the transaction in hand. */
    buffer entries;
    pending_game *touched;
    bool has_changed_rows; /* set it after changing `games` by other means */
} journal;

/* Readies a zeroed journal. Every change is folded before it is `ttl_ms` old. */
void journal_init(journal *games, sql *db, int64_t ttl_ms);
void journal_free(journal *games);

/*
 * Reads the journal back into memory. What is damaged is logged and left out, in a transaction that
 * journal_end() ends. Any other failure is left in the connection.
 */
void journal_recover(journal *games);

/* ---- Parts of a transaction ---- */

/* These two apply a commit if the game is at its revision: by way of the journal, or to its row. */
store_result journal_append(journal *games, const store_commit *commit);
store_result journal_write_row(journal *games, const store_commit *commit);

store_result journal_load(journal *games, store_load *load);
void journal_remove(journal *games, const id *game);

/* As sql_end(), and brings memory into line. */
sql_state journal_end(journal *games);

/* ---- Between transactions ---- */

/* Folds the oldest STORE_SLICE games, or fewer if they are huge, and trims the journal. */
sql_state journal_fold_slice(journal *games);

/* Ends the transaction in hand, and folds slices until one fails or no game is left. */
sql_state journal_fold_all(journal *games);

/* Whether a game that has ended or has waited long is still to be folded. */
bool journal_has_due_games(const journal *games);

/* The bytes that a start would have to read back. */
int64_t journal_length(const journal *games);

store_usage journal_usage(const journal *games);

/* ---- For recovery.c ---- */

/* Decides at which end of `games` new rows go. */
void journal_choose_end(journal *games);

/* Finds a game in memory, or enters it as its row has it: at revision 0 if it has none. */
pending_game *journal_track(journal *games, const id *game, int64_t active_ms);
void journal_apply(journal *games, pending_game *pending, const journal_entry *change);
void journal_forget(journal *games, pending_game *pending);

static inline bool pending_has_changes(const pending_game *pending)
{
    return pending->revision != pending->row_revision;
}

#endif
