#include "store/postgres/eviction.h"

#include "base/clock.h"
#include "store/postgres/schema.h"

enum {
    SIZE_GUESS = 1024 /* of a game, to judge how many to lock when bytes are in excess */
};

#define UP_TO_LIMIT " LIMIT $2::bigint FOR UPDATE SKIP LOCKED"
#define BY_AGE(ended)                                                                              \
    "SELECT id, size FROM games WHERE NOT kept AND ended = " ended " AND active_ms <= $1::bigint"  \
    " ORDER BY active_ms" UP_TO_LIMIT

/* Each locks up to $2 games last active by $1, and lists them in the order in which they go. */
static const char *const candidates[REMOVAL_CAUSES] = {
    [REMOVED_EXPIRED] = "SELECT id, size FROM (VALUES (true), (false)) AS kinds (kind),"
                        " LATERAL (" BY_AGE("kind") ") AS game LIMIT $2::bigint",

    [REMOVED_ENDED] = BY_AGE("true"),

    /* Hops from one move count to the next, so that it never reads past games in play. */
    [REMOVED_IDLE] = "WITH RECURSIVE counts (moves) AS ("
                     "  SELECT min(moves) FROM games WHERE NOT ended"
                     "  UNION ALL"
                     "  SELECT (SELECT min(moves) FROM games WHERE NOT ended"
                     "          AND moves > counts.moves)"
                     "  FROM counts WHERE moves IS NOT NULL)"
                     " SELECT id, size FROM counts, LATERAL ("
                     "  SELECT id, size FROM games WHERE NOT ended AND moves = counts.moves"
                     "  AND active_ms <= $1::bigint ORDER BY active_ms" UP_TO_LIMIT
                     " ) AS game LIMIT $2::bigint",
};

store_usage pg_read_usage(pg *db)
{
    pg_query(db, "SELECT sum(games)::bigint, sum(bytes)::bigint FROM usage");
    return (store_usage){pg_number(db, 0, 0), pg_number(db, 0, 1)};
}

/* Removes candidates while there is an excess, and returns how many: at most `limit`. */
static int remove_some(pg_sweep *work, removal_cause cause, int64_t active_by_ms, int64_t limit,
                       store_usage *excess)
{
    pg_columns chosen = {0};
    int count = 0;

    pg_begin(work->db);
    int rows = pg_query(work->db, candidates[cause], PG_INT(active_by_ms), PG_INT(limit));
    for (; count < rows && store_is_over(*excess); count++) {
        id game = pg_id(work->db, count, 0);

        pg_columns_add(&chosen, PG_ID(&game));
        buffer_add(&work->ids, &game, sizeof game);
        store_deduct(excess, pg_number(work->db, count, 1));
    }
    pg_query_columns(work->db, "DELETE FROM games WHERE id = ANY ($1::uuid[])", &chosen);
    work->removed[cause] += count;
    return count;
}

bool pg_sweep_expired(pg_sweep *work)
{
    int64_t active_by_ms = clock_now_ms() - work->owner->options.game_ttl_ms;
    store_usage slice = {.games = STORE_SLICE};

    return remove_some(work, REMOVED_EXPIRED, active_by_ms, STORE_SLICE, &slice) == STORE_SLICE;
}

static void evict(pg_sweep *work, removal_cause cause, int64_t active_by_ms, store_usage *excess,
                  int64_t *allowance)
{
    while (store_is_over(*excess) && *allowance > 0) {
        int64_t by_size = excess->bytes / SIZE_GUESS + 1;
        int64_t limit = excess->games > by_size ? excess->games : by_size;

        if (limit > *allowance)
            limit = *allowance;

        int count = remove_some(work, cause, active_by_ms, limit, excess);
        *allowance -= count;
        if (count < limit)
            return;
    }
}

store_usage pg_sweep_for_room(pg_sweep *work, store_usage wanted, bool *more)
{
    pg_take_lock(work->db, PG_LOCK_ROOM);

    store_usage usage = pg_read_usage(work->db);
    store_usage excess = store_excess(
        work->owner, (store_usage){usage.games + wanted.games, usage.bytes + wanted.bytes});
    int64_t allowance = wanted.games + STORE_SLICE;

    evict(work, REMOVED_ENDED, INT64_MAX, &excess, &allowance);
    evict(work, REMOVED_IDLE, clock_now_ms() - STORE_IDLE_MS, &excess, &allowance);
    *more = allowance == 0;
    return *more ? (store_usage){0} : excess;
}
