#include "store/postgres/records.h"

#include "store/backend.h"

#include <stdio.h>

#define IN_LIST " FROM records WHERE difficulty = $1::text AND no_guess = $2::boolean"
#define BY_RANK " ORDER BY time_ms, date_ms, game"

/* Deletes the records of the games that a query lists, locking those games first. */
#define DELETE_RECORDS(query, locking)                                                             \
    "DELETE FROM records WHERE game = ANY (ARRAY("                                                 \
    "  SELECT id FROM games WHERE id = ANY (ARRAY(" query ")) ORDER BY id " locking "))"

void pg_records_gather(pg_columns *records, const store_record *record)
{
    pg_columns_add(records, PG_ID(&record->game), PG_TEXT(record->difficulty),
                   PG_BOOL(record->no_guess), PG_TEXT(record->player), PG_INT(record->time_ms),
                   PG_INT(record->date_ms), PG_INT(record->score), PG_INT(record->hints_used),
                   PG_INT(record->bbbv));
}

void pg_records_insert(pg *db, pg_columns *records)
{
    pg_query_columns(db,
                     "INSERT INTO records (game, difficulty, no_guess, player, time_ms, date_ms,"
                     "                     score, hints_used, bbbv)"
                     " SELECT * FROM unnest($1::uuid[], $2::text[], $3::boolean[], $4::text[],"
                     "   $5::bigint[], $6::bigint[], $7::bigint[], $8::bigint[], $9::bigint[])",
                     records);
}

int pg_records_enter(pg *db, const store_record *record, int max_records)
{
    pg_columns entered = {0};

    pg_query(db,
             "SELECT count(*) + 1" IN_LIST
             " AND (time_ms, date_ms, game) < ($3::bigint, $4::bigint, $5::uuid)",
             PG_TEXT(record->difficulty), PG_BOOL(record->no_guess), PG_INT(record->time_ms),
             PG_INT(record->date_ms), PG_ID(&record->game));

    int64_t rank = pg_number(db, 0, 0);
    if (rank > max_records)
        return 0;
    pg_records_gather(&entered, record);
    pg_records_insert(db, &entered);
    pg_query(db, "UPDATE games SET record_rank = $2::bigint WHERE id = $1::uuid",
             PG_ID(&record->game), PG_INT(rank));
    /* One that is skipped goes with the next record; until then listings leave it out. */
    pg_query(db,
             DELETE_RECORDS("SELECT game" IN_LIST BY_RANK " OFFSET $3::bigint",
                            "FOR UPDATE SKIP LOCKED"),
             PG_TEXT(record->difficulty), PG_BOOL(record->no_guess), PG_INT(max_records));
    return (int)rank;
}

void pg_records_rename(pg *db, const id *game, const char *player)
{
    pg_query(db, "UPDATE records SET player = $2::text WHERE game = $1::uuid", PG_ID(game),
             PG_TEXT(player));
}

void pg_records_remove(pg *db, const store_removal *removal)
{
    if (removal->player)
        pg_query(db,
                 DELETE_RECORDS("SELECT game FROM records WHERE player = $1::text", "FOR UPDATE"),
                 PG_TEXT(removal->player));
    else
        pg_query(db, DELETE_RECORDS("SELECT $1::uuid", "FOR UPDATE"), PG_ID(&removal->game));
}

void pg_records_trim_all(pg *db, int max_records)
{
    pg_query(db,
             DELETE_RECORDS("SELECT game FROM (SELECT game, row_number() OVER"
                            " (PARTITION BY difficulty, no_guess" BY_RANK ") AS rank FROM records)"
                            " AS ranked WHERE rank > $1::bigint",
                            "FOR UPDATE SKIP LOCKED"),
             PG_INT(max_records));
}

static void read_record(pg *db, int row, store_record *record)
{
    record->rank = (int)pg_number(db, row, 1);
    record->game = pg_id(db, row, 2);
    (void)snprintf(record->player, sizeof record->player, "%s", PQgetvalue(db->result, row, 3));
    record->time_ms = pg_number(db, row, 4);
    record->date_ms = pg_number(db, row, 5);
    record->score = (int)pg_number(db, row, 6);
    record->hints_used = (int)pg_number(db, row, 7);
    record->bbbv = (int)pg_number(db, row, 8);
}

#define MATCHES                                                                                    \
    " WHERE ($4::boolean OR player = $5::text) AND ($6::bigint < 0 OR hints_used <= $6::bigint)"

static void list_one(pg *db, store_listing *listing, const char *difficulty, int max_records)
{
    /* Every row begins with the total. An empty page is one row, with no rank. */
    static const char select[] =
        "SELECT total, rank, game, player, time_ms, date_ms, score, hints_used, bbbv FROM"
        " (SELECT count(*) AS total FROM"
        "   (SELECT player, hints_used" IN_LIST BY_RANK " LIMIT $3::bigint) AS list" MATCHES
        " ) AS counted LEFT JOIN"
        " (SELECT * FROM"
        "   (SELECT *, row_number() OVER (" BY_RANK
        " ROWS UNBOUNDED PRECEDING) AS rank" IN_LIST BY_RANK " LIMIT $3::bigint) AS list" MATCHES
        " LIMIT $7::bigint OFFSET $8::bigint"
        " ) AS page ON true ORDER BY rank";
    const char *player = listing->player ? listing->player : "";
    int rows =
        pg_query(db, select, PG_TEXT(difficulty), PG_BOOL(listing->no_guess), PG_INT(max_records),
                 PG_BOOL(!listing->player), PG_TEXT(player), PG_INT(listing->max_hints),
                 PG_INT(listing->limit), PG_INT(listing->offset));

    listing->total += pg_number(db, 0, 0);
    for (int row = 0; row < rows && pg_number(db, row, 1) > 0; row++) {
        store_record *record = &listing->records[listing->count++];

        read_record(db, row, record);
        (void)snprintf(record->difficulty, sizeof record->difficulty, "%s", difficulty);
        record->no_guess = listing->no_guess;
    }
}

void pg_records_list(pg *db, store_listing *listing, int max_records)
{
    if (!store_prepare_listing(listing))
        pg_fail(db, "out of memory");
    for (size_t i = 0; i < listing->difficulty_count; i++)
        list_one(db, listing, listing->difficulties[i], max_records);
}
