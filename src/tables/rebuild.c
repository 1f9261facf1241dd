#include "tables/rebuild.h"

#include "tables/bests.h"
#include "tables/records.h"
#include "tables/standings.h"
#include "tables/totals.h"

#define NO_ACCOUNT " account NOT IN (SELECT id FROM accounts)"
#define NO_CHALLENGE " challenge NOT IN (SELECT id FROM challenges)"
#define NO_GAME " game NOT IN (SELECT id FROM games)"

static int64_t count_lost_accounts(sql *db)
{
    return sql_number(db, "SELECT count(*) FROM (SELECT account FROM names"
                          "  UNION SELECT account FROM owners UNION SELECT account FROM statistics"
                          "  UNION SELECT account FROM records WHERE account IS NOT NULL) AS known"
                          " WHERE" NO_ACCOUNT " AND account NOT IN (SELECT account FROM erasures)");
}

/* What belonged to an account that is lost goes as if it had been erased. */
static void remove_orphans(sql *db)
{
    sql_script(db, "INSERT INTO erasures SELECT account FROM owners WHERE" NO_ACCOUNT
                   " ON CONFLICT DO NOTHING;"
                   "DELETE FROM records WHERE account IS NOT NULL AND" NO_ACCOUNT ";"
                   "DELETE FROM plays WHERE" NO_ACCOUNT ";"
                   "DELETE FROM statistics WHERE" NO_ACCOUNT ";"
                   "DELETE FROM bests WHERE" NO_ACCOUNT ";"
                   "DELETE FROM owners WHERE" NO_GAME ";"
                   "DELETE FROM plays WHERE status < 2 AND" NO_GAME
                   " AND game NOT IN (SELECT game FROM abandoned);"
                   "DELETE FROM names;"
                   "INSERT INTO names SELECT folded_name, id FROM accounts WHERE folded_name <> ''"
                   " ON CONFLICT DO NOTHING");
}

/* An attempt whose row is lost counts as lost, with no progress: see grade_of() in standings.c. */
static void mend_entries(sql *db)
{
    sql_script(db, "DELETE FROM boards WHERE" NO_CHALLENGE ";"
                   "DELETE FROM entries WHERE" NO_CHALLENGE " OR" NO_ACCOUNT ";"
                   "UPDATE entries SET played = begun, progress = 0, grade = grade / 2 * 2,"
                   " sorting_ms = time_ms WHERE begun > played"
                   " AND game NOT IN (SELECT game FROM plays WHERE status < 2)");
}

int64_t rebuild_derived_data(sql *db)
{
    int64_t lost_accounts = count_lost_accounts(db);

    /* Such a game has lost its last move, and ending it again would enter its result twice. */
    sql_run(db, "DELETE FROM games WHERE NOT ended AND id IN"
                " (SELECT game FROM records UNION ALL SELECT game FROM plays WHERE status >= 2)");
    remove_orphans(db);
    mend_entries(db);
    sql_script(db, "UPDATE games SET kept = NOT kept"
                   " WHERE kept <> (id IN (SELECT game FROM records) OR " GAME_IS_PINNED ");"
                   "DELETE FROM rank_counts;"
                   "DELETE FROM totals");
    records_count_all(db);
    bests_count_all(db);
    standings_count_all(db);
    totals_add(db, TOTAL_BYTES,
               sql_number(db, "SELECT CAST(sum(bytes) AS bigint) FROM challenges"));
    totals_add(db, TOTAL_BYTES, PLAY_BYTES * sql_number(db, "SELECT count(*) FROM plays"));
    totals_add(db, TOTAL_ACCOUNTS, sql_number(db, "SELECT count(*) FROM accounts"));
    return lost_accounts;
}
