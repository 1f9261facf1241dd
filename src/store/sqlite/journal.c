#include "store/sqlite/journal.h"

#include "base/clock.h"
#include "store/sqlite/journal_entry.h"

enum {
    FOLD_AGE_MS = 60 * 1000,
    FOLD_SLICE_BYTES = 1 << 20,
};

void journal_init(journal *games, sql *db, int64_t ttl_ms)
{
    games->db = db;
    games->fold_age_ms = ttl_ms < FOLD_AGE_MS ? ttl_ms : FOLD_AGE_MS;
}

void journal_free(journal *games)
{
    pending_clear(&games->pending);
    buffer_free(&games->entries);
    games->unfolded = (store_usage){0};
    games->replayed = false;
}

void journal_recount(journal *games)
{
    sqlite3_stmt *row = sql_query(games->db, "SELECT games, bytes FROM usage");

    while (sql_next(games->db, row))
        games->folded = (store_usage){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
}

store_usage journal_usage(const journal *games)
{
    return (store_usage){games->folded.games + games->unfolded.games,
                         games->folded.bytes + games->unfolded.bytes};
}

int64_t journal_length(const journal *games)
{
    return games->end - games->start;
}

/* Finds a game in memory, or enters it as its row has it: at revision 0 if it has none. */
static pending_game *track(journal *games, const journal_entry *change)
{
    pending_game *pending = pending_find(&games->pending, &change->game);
    if (pending)
        return pending;

    pending = pending_add(&games->pending, &change->game);
    if (!pending) {
        sql_fail(games->db, "out of memory");
        return NULL;
    }
    pending->since_position = games->end;
    pending->since_ms = change->active_ms < games->now_ms ? change->active_ms : games->now_ms;

    sqlite3_stmt *row =
        sql_query(games->db, "SELECT number, revision, length(history) FROM games WHERE id = ?1",
                  SQL_ID(&change->game));
    while (sql_next(games->db, row)) {
        pending->row = sqlite3_column_int64(row, 0);
        pending->revision = pending->row_revision = (uint32_t)sqlite3_column_int64(row, 1);
        pending->row_size = sqlite3_column_int64(row, 2);
    }
    return pending;
}

static bool has_changes(const pending_game *pending)
{
    return pending->revision != pending->row_revision;
}

static void forget(journal *games, pending_game *pending)
{
    games->unfolded.games -= pending->row == 0 && has_changes(pending);
    games->unfolded.bytes -= (int64_t)pending->added.size;
    pending_remove(&games->pending, pending);
}

static bool is_old(const journal *games, int64_t time_ms)
{
    return time_ms <= games->now_ms - games->fold_age_ms;
}

static void apply(journal *games, pending_game *pending, const journal_entry *change)
{
    buffer_add(&pending->added, change->bytes, change->size);
    if (pending->added.failed)
        sql_fail(games->db, "out of memory");
    games->unfolded.games += pending->revision == 0;
    games->unfolded.bytes += (int64_t)change->size;
    pending->revision++;
    pending->moves = change->moves;
    pending->active_ms = change->active_ms;
    pending->ended = change->kind == JOURNAL_CHANGE_ENDED;
    if (pending->ended || is_old(games, pending->active_ms))
        pending_hurry(&games->pending, pending);
}

/* The journal is trimmed only from its start, so it also holds entries that are folded already. */
static void replay_entry(journal *games, const journal_entry *change)
{
    pending_game *pending = track(games, change);

    if (pending && change->kind == JOURNAL_REMOVAL)
        forget(games, pending);
    else if (pending && change->revision == pending->revision)
        apply(games, pending, change);
}

static void replay_row(journal *games, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size && !games->db->failed;) {
        journal_entry change;
        size_t length = journal_entry_decode(bytes + at, size - at, &change);

        if (length == 0)
            sql_fail(games->db, "the journal is damaged");
        else if (change.kind != JOURNAL_PADDING)
            replay_entry(games, &change);
        at += length;
    }
}

/* Left in memory, a game would be passed over by expiry and eviction. */
static void forget_folded_games(journal *games)
{
    for (pending_game *pending = pending_first(&games->pending), *next; pending; pending = next) {
        next = pending->in_queue.next;
        if (!has_changes(pending))
            forget(games, pending);
    }
}

static void replay(journal *games)
{
    games->start = games->end = sql_number(games->db, "SELECT min(position) FROM journal");

    sqlite3_stmt *rows =
        sql_query(games->db, "SELECT position, entries FROM journal ORDER BY position");
    while (sql_next(games->db, rows)) {
        size_t size;
        const uint8_t *bytes = sql_column_blob(games->db, rows, 1, &size);

        games->end = sqlite3_column_int64(rows, 0);
        replay_row(games, bytes, size);
        games->end += (int64_t)size;
    }
    forget_folded_games(games);
    journal_recount(games);
    games->replayed = true;
}

void journal_begin(journal *games)
{
    games->now_ms = clock_now_ms();
    if (!games->replayed)
        replay(games);
}

bool journal_end(journal *games)
{
    if (games->entries.failed)
        sql_fail(games->db, "out of memory");
    if (games->entries.size > 0) {
        sql_run(games->db, "INSERT INTO journal VALUES (?1, ?2)", SQL_INT(games->end),
                SQL_BLOB(games->entries.data, games->entries.size));
        games->end += (int64_t)games->entries.size;
        games->entries.size = 0;
    }
    if (sql_end(games->db))
        return true;
    journal_free(games);
    return false;
}

store_result journal_append(journal *games, const store_commit *commit)
{
    journal_entry change = {
        .kind = commit->ended ? JOURNAL_CHANGE_ENDED : JOURNAL_CHANGE,
        .game = commit->game,
        .revision = commit->revision,
        .moves = commit->moves,
        .active_ms = commit->active_ms,
        .bytes = commit->bytes,
        .size = commit->size,
    };

    sql_begin_write(games->db); /* or each look at a row would lock and unlock the file */
    pending_game *pending = track(games, &change);
    if (!pending)
        return STORE_UNAVAILABLE;
    if (pending->revision != commit->revision) {
        store_result refusal = pending->revision == 0 ? STORE_NOT_FOUND : STORE_CONFLICT;

        if (!has_changes(pending))
            forget(games, pending);
        return refusal;
    }
    apply(games, pending, &change);
    journal_entry_encode(&games->entries, &change);
    return STORE_OK;
}

store_result journal_load(journal *games, store_load *load)
{
    const pending_game *pending = pending_find(&games->pending, &load->game);
    uint32_t revision = 0;
    sqlite3_stmt *row =
        sql_query(games->db, "SELECT revision, record_rank, history FROM games WHERE id = ?1",
                  SQL_ID(&load->game));

    while (sql_next(games->db, row)) {
        size_t size;
        const void *history = sql_column_blob(games->db, row, 2, &size);

        revision = (uint32_t)sqlite3_column_int64(row, 0);
        load->record_rank = sqlite3_column_int(row, 1);
        buffer_add(&load->bytes, history, size);
    }
    if (pending) {
        revision = pending->revision;
        buffer_add(&load->bytes, pending->added.data, pending->added.size);
    }

    store_result result = STORE_OK;
    if (games->db->failed || load->bytes.failed)
        result = STORE_UNAVAILABLE;
    else if (revision == 0)
        result = STORE_NOT_FOUND;
    else if (revision == load->revision)
        result = STORE_UNCHANGED;
    if (result == STORE_OK)
        load->revision = revision;
    else
        buffer_free(&load->bytes);
    return result;
}

void journal_remove(journal *games, const id *game)
{
    sql_begin_write(games->db);
    sql_run(games->db, "DELETE FROM games WHERE id = ?1", SQL_ID(game));
    journal_entry_encode(&games->entries, &(journal_entry){.kind = JOURNAL_REMOVAL, .game = *game});
}

static void fold(journal *games, pending_game *pending)
{
    static const char insert[] =
        "INSERT INTO games (id, revision, active_ms, moves, ended, history)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
    static const char update[] =
        "UPDATE games SET revision = ?2, active_ms = ?3, moves = ?4, ended = ?5,"
        " history = CAST(history || ?6 AS BLOB) WHERE number = ?1";

    if (has_changes(pending))
        sql_run(games->db, pending->row ? update : insert,
                pending->row ? SQL_INT(pending->row) : SQL_ID(&pending->game),
                SQL_INT(pending->revision), SQL_INT(pending->active_ms), SQL_INT(pending->moves),
                SQL_INT(pending->ended), SQL_BLOB(pending->added.data, pending->added.size));
    forget(games, pending);
}

void journal_fold_game(journal *games, const id *game)
{
    pending_game *pending = pending_find(&games->pending, game);

    sql_begin_write(games->db);
    if (pending)
        fold(games, pending);
    journal_recount(games);
}

static void trim(journal *games)
{
    const pending_game *oldest = pending_first(&games->pending);

    if (oldest && oldest->urgent)
        return; /* it has jumped the queue, so the oldest entry in use is not known */
    games->start = oldest ? oldest->since_position : games->end;
    sql_run(games->db, "DELETE FROM journal WHERE position < ?1", SQL_INT(games->start));
}

void journal_fold_slice(journal *games)
{
    pending_game *pending = pending_first(&games->pending);
    bool urgent = pending && pending->urgent;
    int64_t rewritten = 0;

    sql_begin_write(games->db);
    /* A slice of urgent games stops where they do: the others are still gathering moves. */
    for (int count = 0; count < STORE_SLICE && rewritten < FOLD_SLICE_BYTES; count++) {
        if (!pending || pending->urgent != urgent)
            break;
        rewritten += pending->row_size + (int64_t)pending->added.size;
        fold(games, pending);
        pending = pending_first(&games->pending);
    }
    trim(games);
    journal_recount(games);
}

bool journal_has_due_games(const journal *games)
{
    const pending_game *first = pending_first(&games->pending);

    return first && (first->urgent || is_old(games, first->since_ms));
}
