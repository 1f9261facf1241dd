/* `minesweeperd copy`: fills an empty PostgreSQL database from a SQLite one, in one transaction. */
#include "store/postgres/state.h"

#include "store/postgres/upgrade.h"
#include "store/sqlite/file.h"
#include "store/sqlite/journal.h"
#include "store/sqlite/location.h"
#include "store/sqlite/recovery.h"
#include "store/sqlite/soundness.h"
#include "tables/copy.h"
#include "tables/schema.h"

enum {
    GAMES_PER_REPORT = 5000
};

typedef void progress_report(int64_t done, int64_t total);

static bool fold_everything(sql *from)
{
    journal *games = recovery_new_journal(from);

    if (!games)
        return false;
    journal_recover(games);

    bool is_folded = journal_fold_all(games) == SQL_OK;
    recovery_free_journal(games);
    return is_folded;
}

/* The game log differs between the two, so its columns are matched here. Returns how many. */
static int64_t copy_games(sql *from, sql *to, progress_report *progress)
{
    static const struct {
        const char *name;
        sql_type type;
    } columns[] = {
        {"id", SQL_TYPE_ID},           {"revision", SQL_TYPE_INT}, {"active_ms", SQL_TYPE_INT},
        {"moves", SQL_TYPE_INT},       {"ended", SQL_TYPE_BOOL},   {"kept", SQL_TYPE_BOOL},
        {"record_rank", SQL_TYPE_INT}, {"tail", SQL_TYPE_BYTES},   {"size", SQL_TYPE_INT},
    };
    int64_t total = sql_number(from, "SELECT count(*) FROM games");
    sql_rows rows = sql_query(from, "SELECT id, revision, active_ms, moves, ended, kept,"
                                    " record_rank, history, length(history) FROM games");
    copier games = {.to = to, .table = "games"};

    for (size_t i = 0; i < COUNT_OF(columns); i++)
        copier_add_column(&games, columns[i].name, columns[i].type);
    while (!to->state && sql_next(&rows)) {
        copier_add_row(&games, &rows);
        if (games.rows % GAMES_PER_REPORT == 0 && games.rows < total)
            progress(games.rows, total);
    }
    sql_stop(&rows);
    copier_close(&games);
    return total;
}

static void require_empty(sql *to)
{
    sql_lock(to, PG_LOCK_ROOM);
    if (sql_number(to, "SELECT EXISTS (SELECT FROM games)"))
        sql_fail(to, SQL_REJECTED, "it already holds games");
    if (sql_number(to, "SELECT EXISTS (SELECT FROM accounts)"))
        sql_fail(to, SQL_REJECTED, "it already holds accounts");
    if (sql_number(to, "SELECT EXISTS (SELECT FROM challenges)"))
        sql_fail(to, SQL_REJECTED, "it already holds challenges, or a daily");
}

static void analyze(sql *to)
{
    buffer statement = {0};

    buffer_add_text(&statement, "ANALYZE games");
    for (const char *const *table = portable_tables; *table; table++)
        buffer_add_format(&statement, ", %s", *table);
    if (sql_checked_text(to, &statement))
        sql_script(to, statement.data);
    buffer_free(&statement);
}

/* False if the file could not be read. It is locked meanwhile, so no server can be using it. */
static bool copy_file(const char *location, sql *to, progress_report *progress, int64_t *games,
                      failure *why)
{
    database_file file;

    database_file_open(&file, location, false);
    soundness_require(&file.db, sql_inspect(&file.db, &current_schema));
    database_file_migrate(&file, &current_schema);

    sql_state opened = sql_end(&file.db);
    bool is_read = opened == SQL_OK && fold_everything(&file.db);
    if (is_read) {
        *games = copy_games(&file.db, to, progress);
        copy_tables(&file.db, to);
        is_read = sql_end(&file.db) == SQL_OK;
    }
    database_file_close(&file);
    return is_read || failure_set(why, "cannot copy %s: %s%s", location_label(location),
                                  file.db.why.text, database_file_advice(opened));
}

bool store_copy(const char *location, const char *to_url, progress_report *progress, failure *why)
{
    int64_t games = 0;
    sql to = {0};

    if (location_is_url(location))
        return failure_set(why, "only a SQLite file can be copied: name it with --db");
    if (!store_is_postgres_url(to_url))
        return failure_set(why, "a copy's destination must be a postgresql:// URL");
    sql_connect_postgres(&to, to_url, SQL_PATIENT);
    pg_upgrade(&to);
    require_empty(&to);

    bool is_read = to.state || copy_file(location, &to, progress, &games, why);
    if (!is_read)
        sql_fail(&to, SQL_REJECTED, "%s", why->text);
    analyze(&to);

    bool is_copied = sql_end(&to) == SQL_OK;
    sql_close(&to);
    if (is_copied)
        progress(games, games);
    else if (is_read)
        failure_set(why, "cannot copy into the PostgreSQL database: %s", to.why.text);
    return is_copied;
}
