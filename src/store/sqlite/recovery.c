#include "store/sqlite/recovery.h"

#include "base/log.h"
#include "sql/damage.h"
#include "store/sqlite/journal_scan.h"

#include <stdlib.h>

enum {
    ROW_BYTES = 4000 /* of a rewritten journal, so that one more bad page costs little */
};

typedef struct replay {
    journal_scan scan;
    journal *games;
    buffer *useful; /* gathers the entries that are still needed, unless it is NULL */
    bool has_unreadable_games;
} replay;

journal *recovery_new_journal(sql *db)
{
    journal *games = db->state ? NULL : calloc(1, sizeof *games);

    if (games)
        journal_init(games, db, 0);
    else
        sql_fail(db, SQL_REJECTED, "out of memory");
    return games;
}

void recovery_free_journal(journal *games)
{
    if (games)
        journal_free(games);
    free(games);
}

/* ---- Replaying ---- */

/* The bad bytes may be in any field, so a game is named only if it is known from elsewhere. */
static void note_damaged_entry(pending_game *pending, const journal_entry *claimed)
{
    if (pending_has_changes(pending) ||
        (pending->revision > 0 && claimed->revision >= pending->revision))
        pending->has_lost_changes = true;
}

/*
 * The journal is trimmed only from its start, so it also holds entries that are folded already.
 * Returns whether this one is still needed.
 */
static bool replay_entry(journal *games, pending_game *pending, const journal_entry *change)
{
    if (change->kind == JOURNAL_REMOVAL) {
        journal_forget(games, pending);
        return true;
    }
    pending->has_lost_changes |= change->revision > pending->revision;
    if (change->revision != pending->revision)
        return false;
    journal_apply(games, pending, change);
    sql_check_buffer(games->db, &pending->added);
    return true;
}

static void visit(journal_scan *scan, const journal_entry *change, bool is_sound)
{
    replay *self = CONTAINER_OF(scan, replay, scan);
    journal *games = self->games;

    games->end = scan->end; /* where a game that is new to memory has its first entry */

    pending_game *pending = journal_track(games, &change->game, change->active_ms);
    bool is_useful = is_sound;

    if (!pending)
        self->has_unreadable_games |= sql_forgive_damage(games->db) && is_sound;
    else if (is_sound)
        is_useful = replay_entry(games, pending, change);
    else
        note_damaged_entry(pending, change);
    if (is_useful && self->useful)
        journal_entry_encode(self->useful, change);
}

/* Returns whether nothing was lost. */
static bool run_replay(replay *self, sql *source, store_inspector *told)
{
    journal *games = self->games;

    self->scan.visit = visit;
    bool is_whole = journal_scan_run(&self->scan, source);
    if (source->state || games->db->state)
        return true;
    if (!is_whole)
        store_inspector_report(told, NULL, "the journal is damaged, and changes in it may be lost");
    if (self->has_unreadable_games)
        store_inspector_report(told, NULL, "the journal has changes to games that cannot be read");

    for (pending_game *pending = pending_first(&games->pending), *next; pending; pending = next) {
        next = pending->in_queue.next;
        if (pending->has_lost_changes) {
            store_inspector_report(told, &pending->game,
                                   pending->revision > 0 ? "a game has lost its latest changes"
                                                         : "a game has lost its start");
            is_whole = false;
        }
        /* Left in memory, it would be passed over by expiry and eviction. */
        if (!pending_has_changes(pending))
            journal_forget(games, pending);
    }
    games->start = self->scan.start;
    games->end = self->scan.end;
    games->has_changed_rows = true; /* so that the end of the transaction counts them */
    return is_whole;
}

void recovery_replay(journal *games, journal_format format, store_inspector *told)
{
    run_replay(&(replay){.scan.format = format, .games = games}, games->db, told);
}

/* ---- Rewriting ---- */

/* Dropping the table would have to read it. Its pages stay in the file, unused. */
static void abandon_table(sql *db)
{
    sql_script(db, "PRAGMA writable_schema = ON;"
                   "DELETE FROM sqlite_master WHERE name = 'journal';"
                   "PRAGMA writable_schema = RESET;"
                   "CREATE TABLE journal (position INTEGER PRIMARY KEY, entries BLOB NOT NULL)");
}

static void write_rows(journal *games, const buffer *entries)
{
    const uint8_t *bytes = (const uint8_t *)entries->data;
    journal_entry change;

    for (size_t start = 0, end = 0; start < entries->size; start = end) {
        while (end < entries->size && end - start < ROW_BYTES)
            end += journal_entry_decode(JOURNAL_CHECKED, bytes + end, entries->size - end, &change);
        sql_run(games->db, "INSERT INTO journal VALUES (?1, ?2)", SQL_INT(start),
                SQL_BYTES(bytes + start, end - start));
    }
    games->start = 0;
    games->end = (int64_t)entries->size;
    for (pending_game *each = pending_first(&games->pending); each; each = each->in_queue.next)
        each->since_position = 0;
}

void recovery_rewrite(journal *games, sql *source, journal_format format, store_inspector *told)
{
    buffer useful = {0};
    replay self = {.scan.format = format, .games = games, .useful = &useful};

    run_replay(&self, source, told);
    sql_check_buffer(games->db, &useful);
    sql_begin_write(games->db);
    if (source == games->db && self.scan.has_damaged_pages)
        abandon_table(games->db);
    else
        sql_run(games->db, "DELETE FROM journal");
    if (!games->db->state)
        write_rows(games, &useful);
    buffer_free(&useful);
}

/* ---- At a server's start ---- */

static void log_fault(const id *game, const char *fault)
{
    char watch_id[ID_TEXT_LENGTH + 1];

    if (game) {
        id_format(game, watch_id);
        log_event(LOG_LEVEL_ERROR, fault, LOG_TEXT("watchId", watch_id));
    } else {
        log_event(LOG_LEVEL_ERROR, fault);
    }
}

void recovery_convert(sql *db)
{
    journal *games = recovery_new_journal(db);

    if (games)
        recovery_rewrite(games, db, JOURNAL_UNCHECKED, &(store_inspector){.report = log_fault});
    recovery_free_journal(games);
}

void journal_recover(journal *games)
{
    replay first = {.scan.format = JOURNAL_CHECKED, .games = games};

    journal_choose_end(games);
    if (run_replay(&first, games->db, &(store_inspector){.report = log_fault}))
        return;

    /* Left there, the entries after a lost one would come to fit a game that has played on. */
    pending_clear(&games->pending);
    games->unfolded = (store_usage){0};
    recovery_rewrite(games, games->db, JOURNAL_CHECKED, &(store_inspector){0});
}
