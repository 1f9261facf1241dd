/* `minesweeperd salvage`: all that is readable of a damaged SQLite file, in a new one. */
#include "sql/damage.h"
#include "store/sqlite/descriptor_vfs.h"
#include "store/sqlite/file.h"
#include "store/sqlite/location.h"
#include "store/sqlite/new_file.h"
#include "store/sqlite/recovery.h"
#include "store/sqlite/salvage_table.h"
#include "store/sqlite/server_lock.h"
#include "store/sqlite/walk.h"
#include "tables/schema.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct salvage {
    sql from, to;
    int schema; /* of `from` */
    store_inspector *told;
} salvage;

static void name_if_lost(void *context, sql_rows *entry)
{
    salvage *self = context;
    id game = sql_id(entry, 1);

    if (!sql_forgive_damage(entry->db) &&
        !sql_number(&self->to, "SELECT 1 FROM games WHERE id = ?1", SQL_ID(&game)) &&
        !self->to.state)
        store_inspector_report(self->told, &game, STORE_FAULT_UNREADABLE_ROW);
}

static void copy_rows(salvage *self)
{
    sql_begin_write(&self->to);
    if (!salvage_table(&self->from, self->schema, &self->to, "games", "number"))
        store_inspector_report_table(self->told, "games");
    walk_from_both_ends(&self->from, GAMES_FROM_INDEX, name_if_lost, self);
    for (const char *const *table = portable_tables; *table; table++) {
        if (!salvage_table(&self->from, self->schema, &self->to, *table, NULL))
            store_inspector_report_table(self->told, *table);
    }
}

/* Against the new rows, whose index is sound. A game that it holds whole needs no row. */
static void fold_journal(salvage *self)
{
    journal *games = recovery_new_journal(&self->to);

    if (!games)
        return;
    recovery_rewrite(games, &self->from, journal_format_of(self->schema), self->told);
    self->to.state = journal_fold_all(games);
    sql_begin_write(&self->to);
    sql_run(&self->to, "DELETE FROM journal");
    recovery_free_journal(games);
}

static void drop_unplayable_games(salvage *self)
{
    sql *db = &self->to;

    for (sql_rows rows = sql_query(db, "SELECT number, id, history FROM games"); sql_next(&rows);) {
        id game = sql_id(&rows, 1);
        bool has_id = !sql_forgive_damage(db);
        sql_value history = sql_column(&rows, 2, SQL_TYPE_BYTES);

        if (!has_id)
            store_inspector_report(self->told, NULL, "a game's id is damaged");
        if (!has_id ||
            !store_inspector_read(self->told, db, &game, history.bytes, (size_t)history.number))
            sql_run(db, "DELETE FROM games WHERE number = ?1", SQL_INT(sql_int(&rows, 0)));
    }
}

static void report_count(salvage *self, const char *what, int64_t count)
{
    failure fault;

    failure_set(&fault, "%s: %" PRId64, what, count);
    if (count > 0)
        store_inspector_report(self->told, NULL, fault.text);
}

static void rebuild(salvage *self)
{
    int64_t playable = self->told->sound_games;

    report_count(self, "accounts lost, with their games, records and history",
                 self->told->rebuild(&self->to));

    int64_t written = sql_number(&self->to, "SELECT count(*) FROM games");
    report_count(self, "games in play left out, for a lost last move or row of history",
                 self->to.state ? 0 : playable - written);

    /* The server will remove those of erased accounts. */
    self->told->sound_games =
        written -
        sql_number(&self->to, "SELECT count(*) FROM erasures JOIN owners USING (account)");
}

static void fill(salvage *self, const new_file *file)
{
    sql_open_sqlite_on(&self->to, file->alias, SQLITE_OPEN_READWRITE, descriptor_vfs());
    sql_script(&self->to, "PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY;"
                          "PRAGMA cache_size = -65536");
    sql_migrate(&self->to, &current_schema);
    copy_rows(self);
    fold_journal(self);
    drop_unplayable_games(self);
    rebuild(self);

    sql_state ended = sql_end(&self->to);
    if (ended != SQL_OK)
        sql_fail(&self->from, ended, "cannot write %s: %s", file->path, self->to.why.text);
    sql_close(&self->to);
}

bool store_salvage(const char *location, const char *to, store_inspector *told, failure *why)
{
    salvage self = {.told = told};
    struct stat existing;
    new_file file;

    if (store_is_postgres_url(location))
        return failure_set(why, "only a SQLite file can be salvaged");

    self.schema = database_file_examine(&self.from, location);

    /* What a server stored meanwhile would be lost when the new file took this one's place. */
    const char *path = self.from.state ? NULL : sql_sqlite_path(&self.from);
    int lock = path ? server_lock_exclude(&self.from, span_of(path)) : -1;

    if (lstat(to, &existing) == 0)
        sql_fail(&self.from, SQL_REJECTED, "%s exists already", to);
    new_file_open(&file, &self.from, to);
    if (!self.from.state)
        fill(&self, &file);
    new_file_close(&file, &self.from);
    sql_close(&self.from);
    if (lock >= 0)
        (void)close(lock);
    return !self.from.state ||
           failure_set(why, "cannot salvage %s: %s", location_label(location), self.from.why.text);
}
