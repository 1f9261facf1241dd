#include "store/sqlite/journal.h"

#include "base/clock.h"
#include "sql/damage.h"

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
}

int64_t journal_length(const journal *games)
{
    return games->end - games->start;
}

store_usage journal_usage(const journal *games)
{
    /* A stuck game keeps the journal from being trimmed, so its growth has to count. */
    int64_t overflow = games->pending.stuck.first ? journal_length(games) : 0;

    return (store_usage){games->folded.games + games->unfolded.games,
                         games->folded.bytes + games->unfolded.bytes + overflow};
}

/* ---- Games in memory ---- */

pending_game *journal_track(journal *games, const id *game, int64_t active_ms)
{
    pending_game *pending = pending_find(&games->pending, game);
    if (pending)
        return pending;

    pending = pending_add(&games->pending, game);
    if (!pending) {
        sql_fail(games->db, SQL_REJECTED, "out of memory");
        return NULL;
    }
    int64_t now_ms = clock_now_ms();
    pending->since_position = games->end;
    pending->since_ms = active_ms < now_ms ? active_ms : now_ms;

    sql_rows row =
        sql_query(games->db, "SELECT number, revision, length(history) FROM games WHERE id = ?1",
                  SQL_ID(game));
    while (sql_next(&row)) {
        pending->row = sql_int(&row, 0);
        pending->revision = pending->row_revision = (uint32_t)sql_int(&row, 1);
        pending->row_size = sql_int(&row, 2);
    }
    if (!games->db->state)
        return pending;
    pending_remove(&games->pending, pending);
    return NULL;
}

void journal_forget(journal *games, pending_game *pending)
{
    games->unfolded.games -= pending->row == 0 && pending_has_changes(pending);
    games->unfolded.bytes -= (int64_t)pending->added.size;
    pending_remove(&games->pending, pending);
}

static bool is_old(const journal *games, int64_t time_ms)
{
    return time_ms <= clock_now_ms() - games->fold_age_ms;
}

void journal_apply(journal *games, pending_game *pending, const journal_entry *change)
{
    buffer_add(&pending->added, change->bytes, change->size);
    games->unfolded.games += pending->revision == 0;
    games->unfolded.bytes += (int64_t)change->size;
    pending->revision++;
    pending->moves = change->moves;
    pending->active_ms = change->active_ms;
    pending->ended = change->kind == JOURNAL_CHANGE_ENDED;
    if (pending->ended || is_old(games, pending->active_ms))
        pending_hurry(&games->pending, pending);
}

bool journal_has_due_games(const journal *games)
{
    const pending_game *first = pending_first(&games->pending);

    return first && (first->urgent || is_old(games, first->since_ms));
}

/* ---- Transactions ---- */

static void decide_fate(journal *games, pending_game *pending, pending_fate fate)
{
    if (pending->fate == FATE_UNTOUCHED) {
        pending->next_touched = games->touched;
        games->touched = pending;
    }
    if (fate > pending->fate)
        pending->fate = fate;
}

static journal_entry entry_of(const store_commit *commit)
{
    return (journal_entry){
        .kind = commit->ended ? JOURNAL_CHANGE_ENDED : JOURNAL_CHANGE,
        .game = commit->game,
        .revision = commit->revision,
        .moves = commit->moves,
        .active_ms = commit->active_ms,
        .bytes = commit->bytes,
        .size = commit->size,
    };
}

static void meet_fates(journal *games, bool has_committed)
{
    for (pending_game *pending = games->touched, *next; pending; pending = next) {
        pending_fate fate = has_committed ? pending->fate : FATE_LOOKED_AT;

        next = pending->next_touched;
        pending->fate = FATE_UNTOUCHED;
        if (fate == FATE_CHANGED) {
            journal_entry change = entry_of(pending->commit);

            journal_apply(games, pending, &change);
        } else if (fate == FATE_FORGOTTEN || !pending_has_changes(pending)) {
            journal_forget(games, pending);
        }
    }
    games->touched = NULL;
}

static void read_usage(sql *db, store_usage *usage)
{
    sql_rows row = sql_query(db, "SELECT games, bytes FROM usage");

    while (sql_next(&row))
        *usage = (store_usage){sql_int(&row, 0), sql_int(&row, 1)};
}

void journal_choose_end(journal *games)
{
    sql_number(games->db, "SELECT max(number) FROM games");
    games->has_damaged_end = sql_forgive_damage(games->db);
}

sql_state journal_end(journal *games)
{
    store_usage folded = games->folded;

    sql_check_buffer(games->db, &games->entries);
    if (games->entries.size > 0)
        sql_run(games->db, "INSERT INTO journal VALUES (?1, ?2)", SQL_INT(games->end),
                SQL_BYTES(games->entries.data, games->entries.size));
    if (games->has_changed_rows)
        read_usage(games->db, &folded);

    sql_state ended = sql_end(games->db);
    if (ended == SQL_OK) {
        games->end += (int64_t)games->entries.size;
        games->folded = folded;
    } else {
        buffer_free(&games->entries);
    }
    games->entries.size = 0;
    games->has_changed_rows = false;
    meet_fates(games, ended == SQL_OK);
    if (ended == SQL_DAMAGED) {
        journal_choose_end(games);
        sql_end(games->db);
    }
    return ended;
}

/* Finds the game, if it is at the commit's revision, and makes room for the commit's bytes. */
static store_result match(journal *games, const store_commit *commit, pending_game **found)
{
    sql_begin_write(games->db); /* or each look at a row would lock and unlock the file */

    pending_game *pending = *found = journal_track(games, &commit->game, commit->active_ms);
    if (!pending)
        return STORE_UNAVAILABLE;
    decide_fate(games, pending, FATE_LOOKED_AT);
    if (pending->fate != FATE_LOOKED_AT)
        return STORE_CONFLICT;
    if (pending->revision != commit->revision)
        return pending->revision == 0 ? STORE_NOT_FOUND : STORE_CONFLICT;
    if (buffer_reserve(&pending->added, commit->size))
        return STORE_OK;
    pending->added.failed = false; /* what it holds is whole */
    sql_fail(games->db, SQL_REJECTED, "out of memory");
    return STORE_UNAVAILABLE;
}

store_result journal_append(journal *games, const store_commit *commit)
{
    pending_game *pending;
    store_result result = match(games, commit, &pending);

    if (result == STORE_OK) {
        journal_entry change = entry_of(commit);

        journal_entry_encode(&games->entries, &change);
        pending->commit = commit;
        decide_fate(games, pending, FATE_CHANGED);
    }
    return result;
}

/* Writes what is pending into the game's row, followed by `last`, which takes it to `revision`. */
static void write_row(journal *games, pending_game *pending, uint32_t revision,
                      const journal_entry *last)
{
    static const char insert[] =
        "INSERT INTO games (id, revision, active_ms, moves, ended, history, number)"
        " VALUES (?1, ?2, ?3, ?4, ?5, CAST(?6 || ?7 AS BLOB),"
        "         CASE WHEN ?8 THEN min((SELECT min(number) FROM games), 0) - 1 END)";
    static const char update[] =
        "UPDATE games SET revision = ?2, active_ms = ?3, moves = ?4, ended = ?5,"
        " history = CAST(history || ?6 || ?7 AS BLOB) WHERE number = ?1";

    sql_run(games->db, pending->row ? update : insert,
            pending->row ? SQL_INT(pending->row) : SQL_ID(&pending->game), SQL_INT(revision),
            SQL_INT(last->active_ms), SQL_INT(last->moves),
            SQL_BOOL(last->kind == JOURNAL_CHANGE_ENDED),
            SQL_BYTES(pending->added.data, pending->added.size), SQL_BYTES(last->bytes, last->size),
            SQL_BOOL(games->has_damaged_end));
    games->has_changed_rows = true;
    decide_fate(games, pending, FATE_FORGOTTEN);
}

store_result journal_write_row(journal *games, const store_commit *commit)
{
    pending_game *pending;
    store_result result = match(games, commit, &pending);

    if (result == STORE_OK) {
        journal_entry change = entry_of(commit);

        write_row(games, pending, commit->revision + 1, &change);
    }
    return result;
}

store_result journal_load(journal *games, store_load *load)
{
    const pending_game *pending = pending_find(&games->pending, &load->game);
    uint32_t revision = 0;

    /* A game that has no row yet needs no look at the table, which may be damaged. */
    if (!pending || pending->row) {
        sql_rows row =
            sql_query(games->db, "SELECT revision, record_rank, history FROM games WHERE id = ?1",
                      SQL_ID(&load->game));

        while (sql_next(&row)) {
            revision = (uint32_t)sql_int(&row, 0);
            load->record_rank = (int)sql_int(&row, 1);
            sql_add_bytes(&row, 2, &load->bytes);
        }
    }
    if (pending) {
        revision = pending->revision;
        buffer_add(&load->bytes, pending->added.data, pending->added.size);
        sql_check_buffer(games->db, &load->bytes);
    }
    if (games->db->state || revision == 0 || revision == load->revision) {
        buffer_free(&load->bytes);
        return revision == 0 ? STORE_NOT_FOUND : STORE_UNCHANGED;
    }
    load->revision = revision;
    return STORE_OK;
}

void journal_remove(journal *games, const id *game)
{
    pending_game *pending = pending_find(&games->pending, game);

    sql_begin_write(games->db);
    sql_run(games->db, "DELETE FROM games WHERE id = ?1", SQL_ID(game));
    journal_entry_encode(&games->entries, &(journal_entry){.kind = JOURNAL_REMOVAL, .game = *game});
    games->has_changed_rows = true;
    if (pending)
        decide_fate(games, pending, FATE_FORGOTTEN);
}

/* ---- Folding ---- */

static sql_state fold_first(journal *games, int most)
{
    pending_game *pending = pending_first(&games->pending);
    bool urgent = pending && pending->urgent;
    int64_t rewritten = 0;

    /* A slice of urgent games stops where they do: the others are still gathering moves. */
    for (int count = 0; pending && pending->urgent == urgent && count < most; count++) {
        journal_entry nothing_more = {
            .kind = pending->ended ? JOURNAL_CHANGE_ENDED : JOURNAL_CHANGE,
            .moves = pending->moves,
            .active_ms = pending->active_ms,
        };

        sql_begin_write(games->db);
        write_row(games, pending, pending->revision, &nothing_more);
        rewritten += pending->row_size + (int64_t)pending->added.size;
        pending = rewritten < FOLD_SLICE_BYTES ? pending->in_queue.next : NULL;
    }
    return journal_end(games);
}

/* A game whose own row is unreadable is lost already. Any other plays on, from the journal. */
static void give_up_folding(journal *games, pending_game *pending)
{
    sql *db = games->db;
    failure cause = db->why;

    if (pending->row)
        sql_run(db, "SELECT history FROM games WHERE number = ?1", SQL_INT(pending->row));
    if (sql_end(db) == SQL_DAMAGED)
        journal_forget(games, pending);
    else
        pending_set_aside(&games->pending, pending);
    db->why = cause;
}

static sql_state trim(journal *games)
{
    const pending_game *oldest = pending_first(&games->pending);
    int64_t start = oldest ? oldest->since_position : games->end;

    /* After a game has left its place in the queue, the oldest entry in use is not known. */
    if ((oldest && oldest->urgent) || games->pending.stuck.first || start == games->start)
        return SQL_OK;
    sql_run(games->db, "DELETE FROM journal WHERE position < ?1", SQL_INT(start));

    sql_state ended = sql_end(games->db);
    if (ended == SQL_OK)
        games->start = start;
    return ended;
}

sql_state journal_fold_slice(journal *games)
{
    sql_state ended = fold_first(games, STORE_SLICE);

    if (ended == SQL_OK)
        return trim(games);
    for (int count = 0; ended != SQL_UNAVAILABLE && count < STORE_SLICE; count++) {
        sql_state alone = fold_first(games, 1);

        if (alone == SQL_UNAVAILABLE)
            ended = alone;
        else if (alone != SQL_OK)
            give_up_folding(games, pending_first(&games->pending));
        if (!pending_first(&games->pending))
            break;
    }
    return ended;
}

sql_state journal_fold_all(journal *games)
{
    sql_state ended = journal_end(games);

    while (ended == SQL_OK && pending_first(&games->pending))
        ended = journal_fold_slice(games);
    return ended;
}
