/* `minesweeperd check` on a SQLite file: each game is loaded as a server would load it. */
#include "sql/damage.h"
#include "store/sqlite/file.h"
#include "store/sqlite/location.h"
#include "store/sqlite/recovery.h"
#include "store/sqlite/soundness.h"
#include "store/sqlite/walk.h"

typedef struct checker {
    journal *games;
    store_inspector *told;
} checker;

static void check_game(checker *self, const id *game)
{
    sql *db = self->games->db;
    store_load load = {.game = *game};
    store_result result = journal_load(self->games, &load);

    if (sql_forgive_damage(db) || (!db->state && result != STORE_OK))
        store_inspector_report(self->told, game, STORE_FAULT_UNREADABLE_ROW);
    else if (!db->state)
        store_inspector_read(self->told, db, game, load.bytes.data, load.bytes.size);
    buffer_free(&load.bytes);
}

static void check_row(void *context, sql_rows *row)
{
    checker *self = context;
    id game = sql_id(row, 1);

    if (sql_forgive_damage(row->db))
        store_inspector_report(self->told, NULL, "a game's id is damaged");
    else
        check_game(self, &game);
}

/* The index knows the ids of the games whose rows check_row() never saw. */
static void check_index_entry(void *context, sql_rows *entry)
{
    checker *self = context;
    sql *db = entry->db;
    id game = sql_id(entry, 1);

    if (sql_forgive_damage(db))
        return;

    bool has_row = sql_number(db, "SELECT id = ?2 FROM games WHERE number = ?1",
                              SQL_INT(sql_int(entry, 0)), SQL_ID(&game));
    if (sql_forgive_damage(db) || (!db->state && !has_row))
        store_inspector_report(self->told, &game, STORE_FAULT_UNREADABLE_ROW);
}

static void check_all(checker *self, sql *db, int schema)
{
    bool has_sound_games = soundness_check_tables(db, schema, self->told);

    recovery_replay(self->games, journal_format_of(schema), self->told);
    walk_by_rowid(db, "SELECT number, id FROM games WHERE number >= ?1 ORDER BY number", check_row,
                  self);
    if (!has_sound_games)
        walk_from_both_ends(db, GAMES_FROM_INDEX, check_index_entry, self);
    for (const pending_game *each = pending_first(&self->games->pending); each;
         each = each->in_queue.next) {
        if (!each->row)
            check_game(self, &each->game);
    }
    if (self->told->faults == 0 && !soundness_of_frame(db))
        store_inspector_report(self->told, NULL,
                               "the file's definitions or free pages are damaged");
}

bool sqlite_check(const char *location, store_inspector *told, failure *why)
{
    sql db;
    int schema = database_file_examine(&db, location);
    checker self = {recovery_new_journal(&db), told};

    if (self.games)
        check_all(&self, &db, schema);
    recovery_free_journal(self.games);
    sql_close(&db);
    return !db.state ||
           failure_set(why, "cannot check %s: %s", location_label(location), db.why.text);
}
