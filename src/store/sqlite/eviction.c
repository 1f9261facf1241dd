#include "store/sqlite/eviction.h"

/* Each lists the id and size of the games last active by ?1, in the order in which they go. */
static const char *const candidates[REMOVAL_CAUSES] = {
    [REMOVED_EXPIRED] = "SELECT id, length(history) FROM games INDEXED BY games_by_age"
                        " WHERE NOT kept AND ended IN (0, 1) AND active_ms <= ?1",

    [REMOVED_ENDED] = "SELECT id, length(history) FROM games INDEXED BY games_by_age"
                      " WHERE NOT kept AND ended = 1 AND active_ms <= ?1 ORDER BY active_ms",

    /* Hops from one move count to the next, so that it never reads past games in play. */
    [REMOVED_IDLE] = "WITH RECURSIVE counts (moves) AS ("
                     "  SELECT min(moves) FROM games WHERE NOT ended"
                     "  UNION ALL"
                     "  SELECT (SELECT min(moves) FROM games WHERE NOT ended"
                     "          AND moves > counts.moves)"
                     "  FROM counts WHERE moves IS NOT NULL)"
                     " SELECT id, length(history)"
                     " FROM counts CROSS JOIN games INDEXED BY games_by_moves USING (moves)"
                     " WHERE NOT ended AND NOT kept AND active_ms <= ?1",
};

/* Removes candidates while there is an excess, and returns how many: at most STORE_SLICE. */
static int remove_slice(sweep *work, removal_cause cause, int64_t active_by_ms, store_usage *excess)
{
    const store_listener *cache = &work->owner->listener;
    journal *games = work->games;
    id chosen[STORE_SLICE];
    int count = 0;
    sqlite3_stmt *rows = sql_query(games->db, candidates[cause], SQL_INT(active_by_ms));

    while (count < STORE_SLICE && store_is_over(*excess) && sql_next(games->db, rows)) {
        id game = sql_column_id(games->db, rows, 0);

        /* A game with pending changes has been played since its row was written. */
        if (pending_find(&games->pending, &game) || !cache->release(cache->context, &game))
            continue;
        chosen[count++] = game;
        store_deduct(excess, sqlite3_column_int64(rows, 1));
    }
    sqlite3_reset(rows);

    for (int i = 0; i < count; i++)
        journal_remove(games, &chosen[i]);
    if (count > 0)
        journal_recount(games);
    work->removed[cause] += count;
    return count;
}

bool sweep_expired(sweep *work)
{
    int64_t active_by_ms = work->games->now_ms - work->owner->options.game_ttl_ms;
    store_usage slice = {.games = STORE_SLICE};

    return remove_slice(work, REMOVED_EXPIRED, active_by_ms, &slice) == STORE_SLICE;
}

static bool any_game_is_idle(journal *games, int64_t active_by_ms)
{
    return sql_number(games->db,
                      "SELECT 1 FROM games WHERE NOT kept AND ended = 0 AND active_ms <= ?1",
                      SQL_INT(active_by_ms));
}

bool sweep_for_room(sweep *work, store_usage wanted, bool *more)
{
    journal *games = work->games;
    store_usage usage = journal_usage(games);
    store_usage excess = store_excess(
        work->owner, (store_usage){usage.games + wanted.games, usage.bytes + wanted.bytes});
    int64_t idle_by_ms = games->now_ms - STORE_IDLE_MS;

    *more = false;
    if (!store_is_over(excess))
        return true;
    while (journal_has_due_games(games))
        journal_fold_slice(games);

    int count = remove_slice(work, REMOVED_ENDED, INT64_MAX, &excess);
    if (count < STORE_SLICE && store_is_over(excess) && any_game_is_idle(games, idle_by_ms))
        count = remove_slice(work, REMOVED_IDLE, idle_by_ms, &excess);
    *more = count == STORE_SLICE;
    return *more || !store_is_over(excess);
}
