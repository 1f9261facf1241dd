#include "store/postgres/schema.h"

#include "base/container.h"

/* A released step never changes. docs/storage.md explains the columns. */
static const char *const steps[] = {
    "CREATE SCHEMA IF NOT EXISTS minesweeper;"
    "CREATE TABLE schema_version (version integer NOT NULL);"
    "INSERT INTO schema_version VALUES (0);"

    /* A history is its chunks and then its tail, so that a move rewrites only the tail. */
    "CREATE TABLE games ("
    "  id uuid PRIMARY KEY,"
    "  active_ms bigint NOT NULL,"
    "  revision bigint NOT NULL,"
    "  moves integer NOT NULL,"
    "  size integer NOT NULL,"
    "  record_rank integer NOT NULL,"
    "  ended boolean NOT NULL,"
    "  kept boolean NOT NULL DEFAULT false,"
    "  tail bytea NOT NULL"
    ") WITH (autovacuum_vacuum_scale_factor = 0.05);"
    "CREATE INDEX games_by_age ON games (ended, active_ms) WHERE NOT kept;"
    "CREATE INDEX games_by_moves ON games (moves, active_ms) WHERE NOT ended;"
    "CREATE TABLE chunks ("
    "  game uuid REFERENCES games ON DELETE CASCADE,"
    "  position integer,"
    "  bytes bytea NOT NULL,"
    "  PRIMARY KEY (game, position));"

    "CREATE TABLE records ("
    "  game uuid PRIMARY KEY,"
    "  time_ms bigint NOT NULL,"
    "  date_ms bigint NOT NULL,"
    "  score integer NOT NULL,"
    "  hints_used integer NOT NULL,"
    "  bbbv integer NOT NULL,"
    "  no_guess boolean NOT NULL,"
    "  difficulty text COLLATE \"C\" NOT NULL,"
    "  player text COLLATE \"C\" NOT NULL);"
    "CREATE INDEX records_by_rank ON records (difficulty, no_guess, time_ms, date_ms, game)"
    "  INCLUDE (player, hints_used);"
    "CREATE FUNCTION mark_kept() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN\n"
    "  UPDATE minesweeper.games SET kept = (TG_OP = 'INSERT')\n"
    "    WHERE id = ANY (ARRAY(SELECT game FROM changed));\n"
    "  RETURN NULL;\n"
    "END $$;"
    "CREATE TRIGGER records_added AFTER INSERT ON records"
    "  REFERENCING NEW TABLE AS changed EXECUTE FUNCTION mark_kept();"
    "CREATE TRIGGER records_removed AFTER DELETE ON records"
    "  REFERENCING OLD TABLE AS changed EXECUTE FUNCTION mark_kept();"

    /* The totals are sums over these rows. A writer takes any free one, so that none waits. */
    "CREATE TABLE usage ("
    "  slot integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
    "  games bigint NOT NULL,"
    "  bytes bigint NOT NULL);"
    "CREATE FUNCTION count_usage() RETURNS trigger LANGUAGE plpgsql AS $$\n"
    "DECLARE more_games bigint = 0; more_bytes bigint = 0;\n"
    "BEGIN\n"
    "  IF TG_OP <> 'DELETE' THEN\n"
    "    SELECT count(*), coalesce(sum(size), 0)\n"
    "      INTO more_games, more_bytes FROM new_rows WHERE NOT kept;\n"
    "  END IF;\n"
    "  IF TG_OP <> 'INSERT' THEN\n"
    "    SELECT more_games - count(*), more_bytes - coalesce(sum(size), 0)\n"
    "      INTO more_games, more_bytes FROM old_rows WHERE NOT kept;\n"
    "  END IF;\n"
    "  IF more_games <> 0 OR more_bytes <> 0 THEN\n"
    "    UPDATE minesweeper.usage SET games = games + more_games, bytes = bytes + more_bytes\n"
    "      WHERE slot = (SELECT slot FROM minesweeper.usage LIMIT 1 FOR UPDATE SKIP LOCKED);\n"
    "    IF NOT FOUND THEN\n"
    "      INSERT INTO minesweeper.usage (games, bytes) VALUES (more_games, more_bytes);\n"
    "    END IF;\n"
    "  END IF;\n"
    "  RETURN NULL;\n"
    "END $$;"
    "CREATE TRIGGER games_added AFTER INSERT ON games"
    "  REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION count_usage();"
    "CREATE TRIGGER games_changed AFTER UPDATE ON games"
    "  REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION count_usage();"
    "CREATE TRIGGER games_removed AFTER DELETE ON games"
    "  REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION count_usage();",
};

enum {
    CURRENT_VERSION = COUNT_OF(steps)
};

void pg_take_lock(pg *db, pg_lock lock)
{
    pg_begin(db);
    /* The first key spells "Mine", to keep clear of other programs' locks. */
    pg_query(db, "SELECT pg_advisory_xact_lock(x'4d696e65'::int, $1::bigint::int)", PG_INT(lock));
}

static int read_version(pg *db)
{
    if (pg_query(db, "SELECT FROM pg_tables"
                     " WHERE schemaname = 'minesweeper' AND tablename = 'schema_version'") == 0)
        return 0;
    pg_query(db, "SELECT max(version) FROM minesweeper.schema_version");
    return (int)pg_number(db, 0, 0);
}

void pg_migrate(pg *db)
{
    failure why;

    /* Any other encoding would refuse some player's name, and fail a whole batch with it. */
    if (pg_query(db, "SELECT WHERE getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII')") > 0)
        pg_fail(db, "its encoding is not UTF8");
    pg_take_lock(db, PG_LOCK_SCHEMA);

    int version = read_version(db);
    if (version > CURRENT_VERSION) {
        failure_set(&why, "it has schema %d, from a newer release; this one knows up to %d",
                    version, CURRENT_VERSION);
        pg_fail(db, why.text);
    }
    for (; version < CURRENT_VERSION; version++) {
        pg_script(db, steps[version]);
        pg_script(db, "UPDATE schema_version SET version = version + 1");
    }
}
