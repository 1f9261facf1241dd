#include "store/sqlite/schema.h"

#include "base/buffer.h"
#include "base/container.h"
#include "base/log.h"
#include "store/sqlite/file_copy.h"

#include <stdio.h>

enum {
    APPLICATION_ID = 0x4d696e65 /* "Mine" */
};

/* A released step never changes. docs/storage.md explains the columns. */
static const char *const steps[] = {
    /* Rows stand in order of creation, so the games in play share a few pages. */
    "CREATE TABLE games (\n"
    "  number INTEGER PRIMARY KEY,\n"
    "  id BLOB NOT NULL UNIQUE,\n"
    "  revision INTEGER NOT NULL,\n"
    "  active_ms INTEGER NOT NULL,\n"
    "  moves INTEGER NOT NULL,\n"
    "  ended INTEGER NOT NULL,\n"
    "  kept INTEGER NOT NULL DEFAULT 0,\n"
    "  record_rank INTEGER NOT NULL DEFAULT 0,\n"
    "  history BLOB NOT NULL);\n"
    "CREATE INDEX games_by_age ON games (ended, active_ms) WHERE NOT kept;\n"
    "CREATE INDEX games_by_moves ON games (moves, active_ms) WHERE NOT ended;\n"

    "CREATE TABLE journal (position INTEGER PRIMARY KEY, entries BLOB NOT NULL);\n"

    "CREATE TABLE records (\n"
    "  difficulty TEXT NOT NULL,\n"
    "  no_guess INTEGER NOT NULL,\n"
    "  time_ms INTEGER NOT NULL,\n"
    "  date_ms INTEGER NOT NULL,\n"
    "  game BLOB NOT NULL UNIQUE,\n"
    "  player TEXT NOT NULL,\n"
    "  score INTEGER NOT NULL,\n"
    "  hints_used INTEGER NOT NULL,\n"
    "  bbbv INTEGER NOT NULL,\n"
    "  PRIMARY KEY (difficulty, no_guess, time_ms, date_ms, game)) WITHOUT ROWID;\n"
    "CREATE TRIGGER record_added AFTER INSERT ON records BEGIN\n"
    "  UPDATE games SET kept = 1 WHERE id = new.game;\n"
    "END;\n"
    "CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN\n"
    "  UPDATE games SET kept = 0 WHERE id = old.game;\n"
    "END;\n"

    /* Running totals, so that a start never has to count a million rows. */
    "CREATE TABLE usage (games INTEGER NOT NULL, bytes INTEGER NOT NULL);\n"
    "INSERT INTO usage VALUES (0, 0);\n"
    "CREATE TRIGGER game_added AFTER INSERT ON games WHEN NOT new.kept BEGIN\n"
    "  UPDATE usage SET games = games + 1, bytes = bytes + length(new.history);\n"
    "END;\n"
    "CREATE TRIGGER game_changed AFTER UPDATE ON games BEGIN\n"
    "  UPDATE usage SET games = games + old.kept - new.kept,\n"
    "    bytes = bytes + (NOT new.kept) * length(new.history)\n"
    "                  - (NOT old.kept) * length(old.history);\n"
    "END;\n"
    "CREATE TRIGGER game_removed AFTER DELETE ON games WHEN NOT old.kept BEGIN\n"
    "  UPDATE usage SET games = games - 1, bytes = bytes - length(old.history);\n"
    "END;\n",
};

const schema current_schema = {steps, COUNT_OF(steps)};

int schema_inspect(sql *db, const schema *known)
{
    int64_t owner = sql_number(db, "PRAGMA application_id");
    int version = (int)sql_number(db, "PRAGMA user_version");
    bool blank = owner == 0 && version == 0 && !sql_number(db, "SELECT 1 FROM sqlite_master");
    failure why;

    if (!blank && (owner != APPLICATION_ID || version < 1)) {
        sql_fail(db, "it is another program's database");
    } else if (version > known->version) {
        failure_set(&why, "it has schema %d, from a newer release; this one knows up to %d",
                    version, known->version);
        sql_fail(db, why.text);
    }
    return version;
}

static void keep_copy(sql *db, int version)
{
    buffer path = {0};

    buffer_add_format(&path, "%s.schema-%d", sqlite3_db_filename(db->handle, "main"), version);
    if (buffer_text(&path)) {
        log_event(LOG_LEVEL_INFO, "migrating the database", LOG_TEXT("copy", path.data));
        file_copy_write(db, path.data);
    } else {
        sql_fail(db, "out of memory");
    }
    buffer_free(&path);
}

void schema_migrate(sql *db, const schema *known)
{
    int version = schema_inspect(db, known);
    char stamp[96];

    if (db->failed || version == known->version)
        return;
    if (version > 0)
        keep_copy(db, version);
    sql_begin_write(db);
    for (; version < known->version; version++)
        sql_script(db, known->steps[version]);
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, version);
    sql_script(db, stamp);
    sql_script(db, "COMMIT");
}
