#include "store/postgres/games.h"

#include <stdlib.h>

enum {
    /* A move copies its whole row several times. Below this, loading more chunks costs as much. */
    TAIL_LIMIT = 256
};

static const id *game_of(const void *element)
{
    return &CONTAINER_OF(*(store_request *const *)element, store_commit, request)->game;
}

static int compare_id_with_request(const void *game, const void *element)
{
    return memcmp(game, game_of(element), sizeof(id));
}

static int compare_requests(const void *a, const void *b)
{
    return compare_id_with_request(game_of(a), b);
}

/* Sorts commits by game and gathers them, with the result that they have unless a row says more. */
static void gather(pg_columns *changes, batch commits, store_result result)
{
    qsort(commits.requests, commits.count, sizeof(store_request *), compare_requests);
    for (size_t i = 0; i < commits.count; i++) {
        store_commit *commit = store_commit_of(commits.requests[i]);

        commit->request.result = result;
        pg_columns_add(changes, SQL_ID(&commit->game), SQL_INT(commit->revision),
                       SQL_INT(commit->active_ms), SQL_INT(commit->moves), SQL_BOOL(commit->ended),
                       SQL_BYTES(commit->bytes, commit->size));
    }
}

/* Gives a result to the one of the sorted commits whose game is the row's first column. */
static id settle(sql_rows *row, batch commits, store_result result)
{
    id game = sql_id(row, 0);
    store_request **found = bsearch(&game, commits.requests, commits.count, sizeof(store_request *),
                                    compare_id_with_request);

    if (found)
        (*found)->result = result;
    return game;
}

void pg_games_create(sql *db, batch starts)
{
    static const char insert[] =
        "INSERT INTO games (id, revision, active_ms, moves, ended, record_rank, tail, size)"
        " SELECT id, revision + 1, active_ms, moves, ended, 0, bytes, length(bytes)"
        " FROM unnest($1::uuid[], $2::bigint[], $3::bigint[], $4::bigint[], $5::boolean[],"
        "             $6::bytea[]) AS given (id, revision, active_ms, moves, ended, bytes)"
        " ON CONFLICT (id) DO NOTHING RETURNING id";
    pg_columns games = {0};

    gather(&games, starts, STORE_CONFLICT);
    for (sql_rows created = pg_columns_query(db, insert, &games); sql_next(&created);)
        settle(&created, starts, STORE_OK);
}

/* Of the commits that were not applied, those whose games exist lost a race. */
static void find_conflicts(sql *db, batch moves)
{
    static const char select[] = "SELECT id FROM games WHERE id = ANY ($1::uuid[])";
    pg_columns missed = {0};

    for (size_t i = 0; i < moves.count; i++) {
        if (moves.requests[i]->result != STORE_OK)
            pg_columns_add(&missed, SQL_ID(&store_commit_of(moves.requests[i])->game));
    }
    for (sql_rows found = pg_columns_query(db, select, &missed); sql_next(&found);)
        settle(&found, moves, STORE_CONFLICT);
}

void pg_games_append(sql *db, batch moves, pg_columns *long_tails)
{
    /*
     * No join, which the planner could order as it liked: one pass down the primary key, so rows
     * are locked by id. width_bucket() is a binary search, and finds each row's place in the
     * arrays.
     */
    static const char update[] =
        "UPDATE games SET (revision, active_ms, moves, ended, size, tail) ="
        "  (SELECT revision + (($6::bytea[])[i] <> '')::int,"
        "          ($3::bigint[])[i], ($4::bigint[])[i], ($5::boolean[])[i],"
        "          size + length(($6::bytea[])[i]), tail || ($6::bytea[])[i]"
        "   FROM (SELECT width_bucket(id, $1::uuid[]) OFFSET 0) AS place (i))"
        " WHERE id = ANY ($1::uuid[]) AND revision = ($2::bigint[])[width_bucket(id, $1::uuid[])]"
        " RETURNING id, length(tail)";
    pg_columns changes = {0};

    gather(&changes, moves, STORE_NOT_FOUND);
    for (sql_rows changed = pg_columns_query(db, update, &changes); sql_next(&changed);) {
        id game = settle(&changed, moves, STORE_OK);

        if (long_tails && sql_int(&changed, 1) > TAIL_LIMIT)
            pg_columns_add(long_tails, SQL_ID(&game));
    }
    find_conflicts(db, moves);
}

void pg_games_note_losses(sql *db, batch moves)
{
    pg_columns lost = {0};

    for (size_t i = 0; i < moves.count; i++) {
        if (moves.requests[i]->result == STORE_OK && store_defers_also(moves.requests[i]))
            pg_columns_add(&lost, SQL_ID(&store_commit_of(moves.requests[i])->game));
    }
    pg_columns_run(db,
                   "INSERT INTO abandoned SELECT id, " PG_HISTORY
                   " FROM games AS game WHERE id = ANY ($1::uuid[])",
                   &lost);
}

void pg_games_seal(sql *db, pg_columns *long_tails)
{
    pg_columns_run(
        db,
        "WITH due AS (SELECT id, size, tail FROM games"
        "             WHERE id = ANY ($1::uuid[]) AND tail <> '' FOR UPDATE SKIP LOCKED),"
        " sealed AS (INSERT INTO chunks SELECT id, size - length(tail), tail FROM due)"
        " UPDATE games SET tail = '' WHERE id = ANY (ARRAY(SELECT id FROM due))",
        long_tails);
}

static store_result read_load(sql_rows *row, store_load *load)
{
    uint32_t revision = (uint32_t)sql_int(row, 0);
    sql_value history = sql_column(row, 2, SQL_TYPE_BYTES);

    load->record_rank = (int)sql_int(row, 1);
    if (revision == 0)
        return STORE_NOT_FOUND;
    if (revision == load->revision)
        return STORE_UNCHANGED;
    buffer_add(&load->bytes, history.bytes, (size_t)history.number);
    if (load->bytes.failed)
        return STORE_UNAVAILABLE;
    load->revision = revision;
    return STORE_OK;
}

void pg_games_load(sql *db, batch loads)
{
    /* One row for each load, in order. The history is read only where it is wanted. */
    static const char select[] =
        "SELECT game.revision, record_rank,"
        " CASE WHEN game.revision <> wanted.revision THEN " PG_HISTORY " END"
        " FROM unnest($1::uuid[], $2::bigint[]) WITH ORDINALITY AS wanted (id, revision, place)"
        " LEFT JOIN LATERAL (SELECT * FROM games WHERE id = wanted.id LIMIT 1) AS game ON true"
        " ORDER BY place";
    pg_columns wanted = {0};

    for (size_t i = 0; i < loads.count; i++) {
        const store_load *load = CONTAINER_OF(loads.requests[i], store_load, request);

        pg_columns_add(&wanted, SQL_ID(&load->game), SQL_INT(load->revision));
    }
    for (sql_rows rows = pg_columns_query(db, select, &wanted); sql_next(&rows);) {
        store_request *request = loads.requests[rows.row];

        request->result = read_load(&rows, CONTAINER_OF(request, store_load, request));
    }
}
