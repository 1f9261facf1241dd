#include "store/postgres/games.h"

#include <stdlib.h>

enum {
    TAIL_LIMIT = 1024 /* well short of the size at which PostgreSQL compresses a row */
};

void pg_games_gather(pg_columns *games, const stored_game *game)
{
    pg_columns_add(games, PG_ID(&game->game), PG_INT(game->revision), PG_INT(game->active_ms),
                   PG_INT(game->moves), PG_BOOL(game->ended), PG_INT(game->record_rank),
                   PG_BYTES(game->bytes, game->size), PG_INT(game->size));
}

int pg_games_insert(pg *db, pg_columns *games)
{
    return pg_query_columns(
        db,
        "INSERT INTO games (id, revision, active_ms, moves, ended, record_rank, tail, size)"
        " SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::bigint[], $4::bigint[],"
        "                      $5::boolean[], $6::bigint[], $7::bytea[], $8::bigint[])"
        " ON CONFLICT (id) DO NOTHING RETURNING id",
        games);
}

static int compare_commits(const void *a, const void *b)
{
    const store_commit *const *first = a;
    const store_commit *const *second = b;

    return memcmp(&(*first)->game, &(*second)->game, sizeof(id));
}

static int compare_id_with_commit(const void *game, const void *element)
{
    const store_commit *const *commit = element;

    return memcmp(game, &(*commit)->game, sizeof(id));
}

/* Gives a result to the sorted commits whose games are the first column of `rows` rows. */
static void settle(pg *db, int rows, store_commit **commits, size_t count, store_result result)
{
    for (int row = 0; row < rows; row++) {
        id game = pg_id(db, row, 0);
        store_commit **found =
            bsearch(&game, commits, count, sizeof(store_commit *), compare_id_with_commit);

        if (found)
            (*found)->request.result = result;
    }
}

void pg_games_create(pg *db, store_commit **commits, size_t count)
{
    pg_columns games = {0};

    qsort(commits, count, sizeof(store_commit *), compare_commits);
    for (size_t i = 0; i < count; i++) {
        store_commit *commit = commits[i];

        commit->request.result = STORE_CONFLICT;
        pg_games_gather(&games, &(stored_game){.game = commit->game,
                                               .revision = 1,
                                               .active_ms = commit->active_ms,
                                               .moves = commit->moves,
                                               .ended = commit->ended,
                                               .bytes = commit->bytes,
                                               .size = commit->size});
    }
    settle(db, pg_games_insert(db, &games), commits, count, STORE_OK);
}

/* Of the commits that were not applied, those whose games exist lost a race. */
static void find_conflicts(pg *db, store_commit **commits, size_t count)
{
    pg_columns missed = {0};

    for (size_t i = 0; i < count; i++) {
        if (commits[i]->request.result != STORE_OK)
            pg_columns_add(&missed, PG_ID(&commits[i]->game));
    }
    settle(db, pg_query_columns(db, "SELECT id FROM games WHERE id = ANY ($1::uuid[])", &missed),
           commits, count, STORE_CONFLICT);
}

void pg_games_append(pg *db, store_commit **commits, size_t count, pg_columns *long_tails)
{
    /*
     * No join, which the planner could order as it liked: one pass down the primary key, so rows
     * are locked by id. width_bucket() is a binary search, and finds each row's place in the
     * arrays.
     */
    static const char update[] =
        "UPDATE games SET revision = revision + 1, (active_ms, moves, ended, size, tail) ="
        "  (SELECT ($3::bigint[])[i], ($4::bigint[])[i], ($5::boolean[])[i],"
        "          size + length(($6::bytea[])[i]), tail || ($6::bytea[])[i]"
        "   FROM (SELECT width_bucket(id, $1::uuid[]) OFFSET 0) AS place (i))"
        " WHERE id = ANY ($1::uuid[]) AND revision = ($2::bigint[])[width_bucket(id, $1::uuid[])]"
        " RETURNING id, length(tail)";
    pg_columns changes = {0};

    qsort(commits, count, sizeof(store_commit *), compare_commits);
    for (size_t i = 0; i < count; i++) {
        store_commit *commit = commits[i];

        commit->request.result = STORE_NOT_FOUND;
        pg_columns_add(&changes, PG_ID(&commit->game), PG_INT(commit->revision),
                       PG_INT(commit->active_ms), PG_INT(commit->moves), PG_BOOL(commit->ended),
                       PG_BYTES(commit->bytes, commit->size));
    }

    int rows = pg_query_columns(db, update, &changes);
    settle(db, rows, commits, count, STORE_OK);
    for (int row = 0; row < rows; row++) {
        id game = pg_id(db, row, 0);

        if (pg_number(db, row, 1) > TAIL_LIMIT)
            pg_columns_add(long_tails, PG_ID(&game));
    }
    find_conflicts(db, commits, count);
}

void pg_games_seal(pg *db, pg_columns *long_tails)
{
    pg_query_columns(
        db,
        "WITH due AS (SELECT id, size, tail FROM games"
        "             WHERE id = ANY ($1::uuid[]) AND tail <> '' FOR UPDATE SKIP LOCKED),"
        " sealed AS (INSERT INTO chunks SELECT id, size - length(tail), tail FROM due)"
        " UPDATE games SET tail = '' WHERE id = ANY (ARRAY(SELECT id FROM due))",
        long_tails);
}

static store_result read_load(pg *db, int row, store_load *load)
{
    uint32_t revision = (uint32_t)pg_number(db, row, 0);

    load->record_rank = (int)pg_number(db, row, 1);
    if (revision == 0)
        return STORE_NOT_FOUND;
    if (revision == load->revision)
        return STORE_UNCHANGED;
    buffer_add(&load->bytes, PQgetvalue(db->result, row, 2),
               (size_t)PQgetlength(db->result, row, 2));
    if (load->bytes.failed)
        return STORE_UNAVAILABLE;
    load->revision = revision;
    return STORE_OK;
}

void pg_games_load(pg *db, store_request *batch)
{
    /* One row for each load, in order. The history is read only where it is wanted. */
    static const char select[] =
        "SELECT game.revision, record_rank, CASE WHEN game.revision <> wanted.revision THEN"
        "   (SELECT coalesce(string_agg(bytes, '' ORDER BY position), '') FROM chunks"
        "    WHERE chunks.game = wanted.id) || tail END"
        " FROM unnest($1::uuid[], $2::bigint[]) WITH ORDINALITY AS wanted (id, revision, place)"
        " LEFT JOIN LATERAL (SELECT * FROM games WHERE id = wanted.id LIMIT 1) AS game ON true"
        " ORDER BY place";
    pg_columns wanted = {0};

    for (store_request *request = batch; request; request = request->next) {
        const store_load *load = CONTAINER_OF(request, store_load, request);

        pg_columns_add(&wanted, PG_ID(&load->game), PG_INT(load->revision));
    }

    int rows = pg_query_columns(db, select, &wanted);
    for (int row = 0; row < rows && batch; row++, batch = batch->next)
        batch->result = read_load(db, row, CONTAINER_OF(batch, store_load, request));
}
