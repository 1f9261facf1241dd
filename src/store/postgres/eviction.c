/* Finding and removing the games that are due to go. Any replica may do this at any time. */
#include "store/postgres/state.h"

#include "store/postgres/games.h"

enum {
    /* A full batch of starts from each of 16 other replicas, which may be on the way. */
    MARGIN_GAMES = 16 * BATCH_LIMIT,
    MARGIN_BYTES = MARGIN_GAMES * 1024,
};

#define EACH_COUNT_OF_MOVES EACH_COUNT_OF("rough_moves")
#define OLDEST_FIRST                                                                               \
    " AND rough_ms <= ?1 AND active_ms <= ?1 ORDER BY rough_ms LIMIT ?2 FOR UPDATE SKIP LOCKED"
#define BY_AGE(ended) "SELECT id, size FROM games WHERE NOT kept AND ended = " ended OLDEST_FIRST
#define BOTH_BY_AGE                                                                                \
    "SELECT id, size FROM (VALUES (true), (false)) AS kinds (kind),"                               \
    " LATERAL (" BY_AGE("kind") ") AS game LIMIT ?2"

/*
 * Each locks up to ?2 games last active by ?1, and lists them in the order in which they go. For
 * games in play that order is rough: see tables/schema_2.c. The last column is true of a game that
 * has been renewed, and stays.
 */
static const char *const candidates[REMOVAL_CAUSES] = {
    [REMOVED_EXPIRED] =
        "WITH due AS (" BOTH_BY_AGE "),"
        " renewed AS (" RENEW_SEALED_ATTEMPTS "id = ANY (ARRAY(SELECT id FROM due)) RETURNING id)"
        " SELECT id, size, id IN (SELECT id FROM renewed) FROM due",

    [REMOVED_ENDED] = "SELECT id, size, false FROM (" BY_AGE("true") ") AS game",

    [REMOVED_IDLE] = EACH_COUNT_OF_MOVES
    " SELECT id, size, false FROM counts, LATERAL (SELECT id, size FROM games"
    "  WHERE NOT ended AND rough_moves = counts.moves" OLDEST_FIRST ") AS game LIMIT ?2",
};

store_usage pg_read_usage(sql *db)
{
    sql_rows row = sql_query(db, "SELECT sum(games)::bigint, sum(bytes)::bigint FROM usage");
    store_usage usage = {0};

    while (sql_next(&row))
        usage = (store_usage){sql_int(&row, 0), sql_int(&row, 1)};
    return usage;
}

int pg_remove_games(store *db, sql *connection, removal_cause cause, int64_t active_by_ms,
                    int limit, store_usage *excess)
{
    /* See tables/owners.h. */
    static const char remove[] =
        "WITH gone AS (DELETE FROM games WHERE id = ANY ($1::uuid[]) RETURNING id, ended, tail),"
        " owned AS (DELETE FROM owners WHERE game = ANY ($1::uuid[]) RETURNING game)"
        " INSERT INTO abandoned SELECT id, " PG_HISTORY
        " FROM gone AS game WHERE NOT ended AND id = ANY (ARRAY(SELECT game FROM owned))";
    channel *line = CONTAINER_OF(connection, channel, db);
    pg_columns chosen = {0};
    int count = 0;

    sql_begin_write(connection);

    sql_rows rows = sql_query(connection, candidates[cause], SQL_INT(active_by_ms), SQL_INT(limit),
                              SQL_INT(store_trusted_now_ms(db)));
    for (; store_is_over(*excess) && sql_next(&rows); count++) {
        id game = sql_id(&rows, 0);

        if (sql_int(&rows, 2))
            continue;
        line->removed[cause]++;
        pg_columns_add(&chosen, SQL_ID(&game));
        buffer_add(&line->removed_games, &game, sizeof game);
        store_deduct(excess, sql_int(&rows, 1));
    }
    sql_stop(&rows);
    pg_columns_run(connection, remove, &chosen);
    return count;
}

void pg_discard_games(store *db, sql *connection, const buffer *ids)
{
    /* The games first, and in order of id, as a batch of moves takes them. */
    static const char *const statements[] = {"DELETE FROM games WHERE id = ANY ($1::uuid[])",
                                             "DELETE FROM owners WHERE game = ANY ($1::uuid[])"};
    channel *line = CONTAINER_OF(connection, channel, db);

    (void)db;
    sql_begin_write(connection);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        pg_columns chosen = {0};

        for (size_t at = 0; at < ids->size; at += sizeof(id))
            pg_columns_add(&chosen, SQL_ID((const id *)(ids->data + at)));
        pg_columns_run(connection, statements[i], &chosen);
    }
    buffer_add(&line->removed_games, ids->data, ids->size);
}

/* `usage` has yet to count the games of `unstored`. */
static bool make_room(store *db, sql *connection, store_usage usage, batch unstored, batch *starts)
{
    store_usage excess = store_excess(db, usage, unstored);

    if (starts->count > 0) {
        excess.games += MARGIN_GAMES;
        excess.bytes += MARGIN_BYTES;
    }
    if (!store_is_over(excess))
        return false;
    sql_lock(connection, PG_LOCK_ROOM);
    excess = store_excess(db, pg_read_usage(connection), unstored);
    return store_make_room(db, connection, excess, starts);
}

bool pg_make_room(store *db, sql *connection, store_usage usage, batch *starts)
{
    return make_room(db, connection, usage, *starts, starts);
}

void pg_make_room_afterwards(store *db, sql *connection, store_request *start)
{
    make_room(db, connection, pg_read_usage(connection), (batch){0}, &(batch){&start, 1});
    if (start->result == STORE_FULL)
        sql_fail(connection, SQL_DECLINED, "there is no room for the game");
}
