#include "store/sqlite/file.h"
#include "store/sqlite/journal.h"
#include "store/sqlite/records.h"
#include "store/transfer.h"

#include <stdlib.h>

static bool fold_everything(sql *db)
{
    journal *games = calloc(1, sizeof *games);

    if (!games) {
        sql_fail(db, "out of memory");
        return false;
    }
    journal_init(games, db, 0);
    journal_begin(games);
    while (pending_first(&games->pending))
        journal_fold_slice(games);

    bool folded = journal_end(games);
    journal_free(games);
    free(games);
    return folded;
}

static bool export_games(sql *db, transfer_sink *sink)
{
    sqlite3_stmt *rows = sql_query(
        db, "SELECT id, revision, active_ms, moves, ended, record_rank, history FROM games");
    bool wanted = true;

    while (wanted && sql_next(db, rows)) {
        stored_game game = {
            .game = sql_column_id(db, rows, 0),
            .revision = (uint32_t)sqlite3_column_int64(rows, 1),
            .active_ms = sqlite3_column_int64(rows, 2),
            .moves = sqlite3_column_int(rows, 3),
            .ended = sqlite3_column_int(rows, 4),
            .record_rank = sqlite3_column_int(rows, 5),
        };

        game.bytes = sql_column_blob(db, rows, 6, &game.size);
        wanted = sink->add_game(sink, &game);
    }
    sqlite3_reset(rows);
    return wanted;
}

static void export_records(sql *db, transfer_sink *sink)
{
    sqlite3_stmt *rows = sql_query(db, "SELECT " RECORD_COLUMNS " FROM records");
    store_record record;

    for (bool wanted = true; wanted && sql_next(db, rows);) {
        records_read(db, rows, &record);
        wanted = sink->add_record(sink, &record);
    }
    sqlite3_reset(rows);
}

bool sqlite_export(const char *location, transfer_sink *sink, failure *why)
{
    database_file file;

    database_file_open(&file, location, false);

    bool read = fold_everything(&file.db);
    if (read) {
        sink->expect(sink, sql_number(&file.db, "SELECT count(*) FROM games"));
        if (export_games(&file.db, sink))
            export_records(&file.db, sink);
        read = sql_end(&file.db);
    }
    database_file_close(&file);
    return read ||
           failure_set(why, "cannot copy %s: %s", database_file_label(location), file.db.why.text);
}
