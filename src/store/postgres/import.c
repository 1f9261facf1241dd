/* Fills an empty PostgreSQL database from a SQLite one, in a single transaction. */
#include "store/postgres/games.h"
#include "store/postgres/records.h"
#include "store/postgres/schema.h"
#include "store/transfer.h"

enum {
    BATCH_ROWS = 5000,
    BATCH_BYTES = 4 << 20,
};

typedef struct importer {
    transfer_sink sink;
    pg db;
    pg_columns games, records;
    size_t bytes; /* in `games` */
    int64_t done, total;
    void (*progress)(int64_t done, int64_t total);
} importer;

/* Games go first, because a record marks its game as kept. */
static void flush(importer *into)
{
    int added = pg_games_insert(&into->db, &into->games);

    pg_records_insert(&into->db, &into->records);
    into->bytes = 0;
    into->done += added;
    if (added > 0 && into->done < into->total)
        into->progress(into->done, into->total);
}

static void expect(transfer_sink *sink, int64_t games)
{
    CONTAINER_OF(sink, importer, sink)->total = games;
}

static bool add_game(transfer_sink *sink, const stored_game *game)
{
    importer *into = CONTAINER_OF(sink, importer, sink);

    pg_games_gather(&into->games, game);
    into->bytes += game->size;
    if (into->games.rows == BATCH_ROWS || into->bytes >= BATCH_BYTES)
        flush(into);
    return !into->db.failed;
}

static bool add_record(transfer_sink *sink, const store_record *record)
{
    importer *into = CONTAINER_OF(sink, importer, sink);

    pg_records_gather(&into->records, record);
    if (into->records.rows == BATCH_ROWS)
        flush(into);
    return !into->db.failed;
}

bool postgres_import(const char *location, const char *url,
                     void (*progress)(int64_t done, int64_t total), failure *why)
{
    importer into = {
        .sink = {expect, add_game, add_record},
        .db = {.url = url, .patient = true},
        .progress = progress,
    };

    pg_connect(&into.db);
    pg_migrate(&into.db);
    pg_take_lock(&into.db, PG_LOCK_ROOM);
    if (pg_query(&into.db, "SELECT FROM games LIMIT 1") > 0)
        pg_fail(&into.db, "it already holds games");

    bool read = into.db.failed || sqlite_export(location, &into.sink, why);
    if (!read)
        pg_fail(&into.db, why->text);
    flush(&into);
    pg_script(&into.db, "ANALYZE games, records");

    bool copied = pg_end(&into.db);
    pg_disconnect(&into.db);
    if (copied)
        progress(into.done, into.total);
    else if (read)
        failure_set(why, "cannot copy into the PostgreSQL database: %s", into.db.why.text);
    return copied;
}
