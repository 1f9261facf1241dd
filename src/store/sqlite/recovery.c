/* Reading the journal back into memory, as a start does. */
#include "store/sqlite/journal.h"

/* The journal is trimmed only from its start, so it also holds entries that are folded already. */
static void recover_entry(journal *games, const journal_entry *change)
{
    pending_game *pending = journal_track(games, &change->game, change->active_ms);

    if (!pending) {
        /* A game whose row is damaged fails when it is asked for, and the others go on. */
        if (games->db->state == SQL_DAMAGED)
            sql_end(games->db);
    } else if (change->kind == JOURNAL_REMOVAL) {
        journal_forget(games, pending);
    } else if (change->revision == pending->revision) {
        journal_apply(games, pending, change);
        sql_check_buffer(games->db, &pending->added);
    }
}

static void recover_row(journal *games, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size && !games->db->state;) {
        journal_entry change;
        size_t length = journal_entry_decode(bytes + at, size - at, &change);

        if (length == 0)
            sql_fail(games->db, SQL_DAMAGED, "the journal is damaged");
        else if (change.kind != JOURNAL_PADDING)
            recover_entry(games, &change);
        at += length;
    }
}

/* Left in memory, a game would be passed over by expiry and eviction. */
static void forget_folded_games(journal *games)
{
    for (pending_game *pending = pending_first(&games->pending), *next; pending; pending = next) {
        next = pending->in_queue.next;
        if (!pending_has_changes(pending))
            journal_forget(games, pending);
    }
}

void journal_recover(journal *games)
{
    games->start = games->end = sql_number(games->db, "SELECT min(position) FROM journal");

    sql_rows rows = sql_query(games->db, "SELECT position, entries FROM journal ORDER BY position");
    while (sql_next(&rows)) {
        sql_value entries = sql_column(&rows, 1, SQL_TYPE_BYTES);

        games->end = sql_int(&rows, 0);
        recover_row(games, entries.bytes, (size_t)entries.number);
        games->end += entries.number;
    }
    forget_folded_games(games);
    games->has_changed_rows = true; /* so that the end of the transaction counts them */
}
