/* Schema 2, of release 1.1.0. */
#include "tables/schema.h"

static const char postgres[] = "DROP FUNCTION mark_kept CASCADE;";

static const char common[] =
    /* See ranks.c. */
    "CREATE TABLE rank_counts (\n"
    "  list text COLLATE \"C\" NOT NULL,\n"
    "  width bigint NOT NULL,\n"
    "  bucket bigint NOT NULL,\n"
    "  entries bigint NOT NULL,\n"
    "  PRIMARY KEY (list, width, bucket)) WITHOUT ROWID;\n"
    "CREATE INDEX rank_counts_emptied ON rank_counts (list) WHERE entries = 0;\n"

    /* Made anew, so that both databases have the same table. */
    "CREATE TABLE old_records AS SELECT * FROM records;\n"
    "DROP TABLE records;\n"
    "CREATE TABLE records (\n"
    "  difficulty text COLLATE \"C\" NOT NULL,\n"
    "  no_guess boolean NOT NULL,\n"
    "  time_ms bigint NOT NULL,\n"
    "  date_ms bigint NOT NULL,\n"
    "  game uuid NOT NULL UNIQUE,\n"
    "  player text COLLATE \"C\" NOT NULL,\n"
    "  score bigint NOT NULL,\n"
    "  hints_used bigint NOT NULL,\n"
    "  bbbv bigint NOT NULL,\n"
    "  PRIMARY KEY (difficulty, no_guess, time_ms, date_ms, game)) WITHOUT ROWID;\n"
    "CREATE INDEX records_by_player\n"
    "  ON records (player, difficulty, no_guess, time_ms, date_ms, game);\n"
    "INSERT INTO records\n"
    "  (difficulty, no_guess, time_ms, date_ms, game, player, score, hints_used, bbbv)\n"
    "  SELECT difficulty, no_guess, time_ms, date_ms, game, player, score, hints_used, bbbv\n"
    "  FROM old_records;\n"
    "DROP TABLE old_records;\n"
    "INSERT INTO rank_counts\n"
    "  SELECT 'records ' || difficulty || CASE WHEN no_guess THEN ' no-guess' ELSE '' END,\n"
    "         column1, time_ms / column1, count(*)\n"
    "  FROM records, (VALUES (1), (256), (65536)) AS widths GROUP BY 1, 2, 3;\n";

const sql_step schema_2 = {.postgres = postgres, .common = common};
