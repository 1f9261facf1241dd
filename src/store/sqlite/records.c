#include "store/sqlite/records.h"

#include "store/backend.h"

#include <stdio.h>

#define IN_LIST " FROM records WHERE difficulty = ?1 AND no_guess = ?2"
#define BY_RANK " ORDER BY time_ms, date_ms, game"
#define MATCHES "(?3 IS NULL OR player = ?3) AND (?4 < 0 OR hints_used <= ?4)"

static void trim_list(sql *db, const char *difficulty, bool no_guess, int max_records)
{
    sql_run(db,
            "DELETE FROM records WHERE game IN (SELECT game" IN_LIST BY_RANK " LIMIT -1 OFFSET ?3)",
            SQL_TEXT(difficulty), SQL_INT(no_guess), SQL_INT(max_records));
}

int records_enter(sql *db, const store_record *record, int max_records)
{
    int64_t rank =
        1 + sql_number(db, "SELECT count(*)" IN_LIST " AND (time_ms, date_ms, game) < (?3, ?4, ?5)",
                       SQL_TEXT(record->difficulty), SQL_INT(record->no_guess),
                       SQL_INT(record->time_ms), SQL_INT(record->date_ms), SQL_ID(&record->game));

    if (rank > max_records)
        return 0;
    sql_run(db, "INSERT INTO records (" RECORD_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_ID(&record->game), SQL_TEXT(record->difficulty), SQL_INT(record->no_guess),
            SQL_TEXT(record->player), SQL_INT(record->time_ms), SQL_INT(record->date_ms),
            SQL_INT(record->score), SQL_INT(record->hints_used), SQL_INT(record->bbbv));
    sql_run(db, "UPDATE games SET record_rank = ?2 WHERE id = ?1", SQL_ID(&record->game),
            SQL_INT(rank));
    trim_list(db, record->difficulty, record->no_guess, max_records);
    return (int)rank;
}

void records_rename(sql *db, const id *game, const char *player)
{
    sql_begin_write(db);
    sql_run(db, "UPDATE records SET player = ?2 WHERE game = ?1", SQL_ID(game), SQL_TEXT(player));
}

void records_remove(sql *db, const store_removal *removal)
{
    sql_begin_write(db);
    if (removal->player)
        sql_run(db, "DELETE FROM records WHERE player = ?1", SQL_TEXT(removal->player));
    else
        sql_run(db, "DELETE FROM records WHERE game = ?1", SQL_ID(&removal->game));
}

static void read_text(sql *db, sqlite3_stmt *row, int column, char *text, size_t capacity)
{
    const char *value = (const char *)sqlite3_column_text(row, column);

    if (!value || (size_t)snprintf(text, capacity, "%s", value) >= capacity)
        sql_fail(db, "a stored record is damaged");
}

static bool find_long_list(sql *db, int max_records, store_record *list)
{
    sqlite3_stmt *row = sql_query(
        db, "SELECT difficulty, no_guess FROM records GROUP BY 1, 2 HAVING count(*) > ?1 LIMIT 1",
        SQL_INT(max_records));

    if (!sql_next(db, row))
        return false;
    read_text(db, row, 0, list->difficulty, sizeof list->difficulty);
    list->no_guess = sqlite3_column_int(row, 1);
    sqlite3_reset(row);
    return true;
}

void records_trim_all(sql *db, int max_records)
{
    store_record list;

    while (find_long_list(db, max_records, &list))
        trim_list(db, list.difficulty, list.no_guess, max_records);
}

void records_read(sql *db, sqlite3_stmt *row, store_record *record)
{
    *record = (store_record){
        .game = sql_column_id(db, row, 0),
        .no_guess = sqlite3_column_int(row, 2),
        .time_ms = sqlite3_column_int64(row, 4),
        .date_ms = sqlite3_column_int64(row, 5),
        .score = sqlite3_column_int(row, 6),
        .hints_used = sqlite3_column_int(row, 7),
        .bbbv = sqlite3_column_int(row, 8),
    };
    read_text(db, row, 1, record->difficulty, sizeof record->difficulty);
    read_text(db, row, 3, record->player, sizeof record->player);
}

/* Walks the whole list as far as the page's end, because a rank counts what the filter omits. */
static void list_one(sql *db, store_listing *listing, const char *difficulty)
{
    const sql_value filter[] = {SQL_TEXT(difficulty),
                                SQL_INT(listing->no_guess),
                                SQL_TEXT(listing->player),
                                SQL_INT(listing->max_hints),
                                {0}};
    int64_t total = sql_first_number(db, "SELECT count(*)" IN_LIST " AND " MATCHES, filter);
    int64_t page_end = (int64_t)listing->offset + listing->limit;
    int64_t matched = 0;

    listing->total += total;
    if (total <= listing->offset)
        return;

    sqlite3_stmt *rows =
        sql_bind(db, "SELECT " RECORD_COLUMNS ", " MATCHES IN_LIST BY_RANK, filter);
    for (int rank = 1; matched < page_end && matched < total && sql_next(db, rows); rank++) {
        if (sqlite3_column_int(rows, 9) && matched++ >= listing->offset) {
            store_record *record = &listing->records[listing->count++];

            records_read(db, rows, record);
            record->rank = rank;
        }
    }
    sqlite3_reset(rows);
}

void records_list(sql *db, store_listing *listing)
{
    if (!store_prepare_listing(listing))
        sql_fail(db, "out of memory");
    sql_run(db, "BEGIN");
    for (size_t i = 0; i < listing->difficulty_count; i++)
        list_one(db, listing, listing->difficulties[i]);
}
