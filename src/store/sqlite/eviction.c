/*
 * Finding and removing the games that are due to go. They are found by an index alone, so that a
 * damaged page of the table holds up only the games that are on it.
 */
#include "store/sqlite/state.h"

#define EACH_COUNT_OF_MOVES EACH_COUNT_OF("moves")

/* Each lists the numbers of the games last active by ?1, in the order in which they go. */
static const char *const candidates[REMOVAL_CAUSES] = {
    [REMOVED_EXPIRED] = "SELECT number FROM games INDEXED BY games_by_age"
                        " WHERE NOT kept AND ended IN (0, 1) AND active_ms <= ?1",

    [REMOVED_ENDED] = "SELECT number FROM games INDEXED BY games_by_age"
                      " WHERE NOT kept AND ended = 1 AND active_ms <= ?1 ORDER BY active_ms",

    [REMOVED_IDLE] = EACH_COUNT_OF_MOVES
    " SELECT number FROM counts CROSS JOIN games INDEXED BY games_by_moves USING (moves)"
    " WHERE NOT ended AND active_ms <= ?1",
};

typedef struct candidate {
    int64_t number;
    id game;
    int64_t size;
    bool is_renewed;
} candidate;

/* Where a number is among the damaged rows, or belongs. */
static size_t place_among(const buffer *numbers, int64_t number, bool *is_there)
{
    const int64_t *sorted = (const int64_t *)(void *)numbers->data;
    size_t count = numbers->size / sizeof number;
    size_t low = 0;

    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (sorted[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    *is_there = low < count && sorted[low] == number;
    return low * sizeof number;
}

static void note_damaged(buffer *numbers, int64_t number)
{
    bool is_there;
    size_t at = place_among(numbers, number, &is_there);

    /* Without the memory it is only tried again. */
    if (!is_there && buffer_reserve(numbers, sizeof number)) {
        memmove(numbers->data + at + sizeof number, numbers->data + at, numbers->size - at);
        memcpy(numbers->data + at, &number, sizeof number);
        numbers->size += sizeof number;
    }
}

/* Reads the rest of a candidate, and returns whether it may go now. */
static bool may_go(store *db, candidate *found)
{
    sqlite_store *self = db->state;
    sql *connection = &self->file.db;
    bool is_damaged;

    place_among(&self->damaged_rows, found->number, &is_damaged);
    if (is_damaged)
        return false;

    sql_rows row = sql_query(connection, "SELECT id, length(history) FROM games WHERE number = ?1",
                             SQL_INT(found->number));
    while (sql_next(&row)) {
        found->game = sql_id(&row, 0);
        found->size = sql_int(&row, 1);
    }
    if (connection->state == SQL_DAMAGED) {
        note_damaged(&self->damaged_rows, found->number);
        sqlite_report(db, sql_end(connection));
        return false;
    }
    /* A game with pending changes has been played since its row was written. */
    return !connection->state && !pending_find(&self->games.pending, &found->game) &&
           db->listener.release(db->listener.context, &found->game);
}

static int choose(store *db, removal_cause cause, int64_t active_by_ms, int limit,
                  store_usage excess, candidate *chosen)
{
    sql *connection = &((sqlite_store *)db->state)->file.db;
    int count = 0;

    /* Or a full server would hop through every count of moves at each start. */
    if (cause == REMOVED_IDLE &&
        !sql_number(connection,
                    "SELECT 1 FROM games WHERE NOT kept AND ended = 0 AND active_ms <= ?1",
                    SQL_INT(active_by_ms)))
        limit = 0;

    sql_rows rows = sql_query(connection, candidates[cause], SQL_INT(active_by_ms));
    while (count < limit && store_is_over(excess) && sql_next(&rows)) {
        chosen[count] = (candidate){.number = sql_int(&rows, 0)};
        if (may_go(db, &chosen[count]))
            store_deduct(&excess, chosen[count++].size);
    }
    sql_stop(&rows);
    sqlite_report(db, sql_end(connection));
    return count;
}

/* Returns whether the game had an owner. See tables/owners.h. */
static bool disown(sql *connection, const id *game)
{
    sql_begin_write(connection);
    return sql_run(connection, "DELETE FROM owners WHERE game = ?1", SQL_ID(game)) > 0;
}

void sqlite_discard_games(store *db, sql *connection, const buffer *ids)
{
    sqlite_store *self = db->state;

    for (size_t at = 0; at < ids->size; at += sizeof(id)) {
        disown(connection, (const id *)(ids->data + at));
        journal_remove(&self->games, (const id *)(ids->data + at));
    }
    buffer_add(&self->discarded, ids->data, ids->size);
    sql_check_buffer(connection, &self->discarded);
}

static bool renew_if_sealed(const store *db, sql *connection, const id *game, int64_t active_by_ms)
{
    sql_begin_write(connection);
    return sql_run(connection, RENEW_SEALED_ATTEMPTS "id = ?2", SQL_INT(active_by_ms), SQL_ID(game),
                   SQL_INT(store_trusted_now_ms(db))) > 0;
}

static sql_state remove_chosen(store *db, candidate *chosen, int count, removal_cause cause,
                               int64_t active_by_ms, store_usage *excess)
{
    journal *games = &((sqlite_store *)db->state)->games;

    for (int i = 0; i < count; i++) {
        chosen[i].is_renewed = cause == REMOVED_EXPIRED &&
                               renew_if_sealed(db, games->db, &chosen[i].game, active_by_ms);
        if (chosen[i].is_renewed)
            continue;
        if (disown(games->db, &chosen[i].game))
            sql_run(
                games->db,
                "INSERT INTO abandoned SELECT id, history FROM games WHERE id = ?1 AND NOT ended",
                SQL_ID(&chosen[i].game));
        journal_remove(games, &chosen[i].game);
    }

    sql_state ended = sqlite_report(db, journal_end(games));
    for (int i = 0; ended == SQL_OK && i < count; i++) {
        if (chosen[i].is_renewed)
            continue;
        store_deduct(excess, chosen[i].size);
        counter_add(&db->removals[cause], 1);
    }
    return ended;
}

int sqlite_remove_games(store *db, sql *connection, removal_cause cause, int64_t active_by_ms,
                        int limit, store_usage *excess)
{
    sqlite_store *self = db->state;
    candidate chosen[STORE_SLICE];
    int count = choose(db, cause, active_by_ms, limit, *excess, chosen);
    sql_state ended =
        count > 0 ? remove_chosen(db, chosen, count, cause, active_by_ms, excess) : SQL_OK;

    (void)connection;
    for (int i = 0; ended == SQL_DAMAGED && i < count; i++) {
        if (remove_chosen(db, &chosen[i], 1, cause, active_by_ms, excess) == SQL_DAMAGED)
            note_damaged(&self->damaged_rows, chosen[i].number);
    }
    return ended == SQL_OK || ended == SQL_DAMAGED ? count : 0;
}
