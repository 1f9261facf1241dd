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

/* Games in play whose result would be entered twice, having lost its last move, or not at all. */
static void remove_unfinishable_games(sql *db)
{
    sql_run(db, "DELETE FROM games WHERE NOT ended AND id IN"
                " (SELECT game FROM records UNION ALL SELECT game FROM plays WHERE status >= 2"
                "  UNION ALL SELECT game FROM owners WHERE account IN (SELECT id FROM accounts)"
                "  AND game NOT IN (SELECT game FROM plays))");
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

/*
 * Whether it was removed, or too fast, went with its entry. Nor could it begin its boards again.
 * `salt` is that of the attempt, or NULL if it is lost too.
 */
static void bar_if_entry_is_lost(sql *db, const id *entrant, const game_attempt *attempt,
                                 const id *salt)
{
    entry barred = {.account = *entrant, .is_removed = true};
    challenge held = {.id = attempt->challenge};
    entry row;

    /* Its settings are not needed, and damaged ones would fail the salvage. */
    sql_rows stored =
        sql_query(db, "SELECT salt FROM challenges WHERE id = ?1 AND NOT going", SQL_ID(&held.id));
    if (!sql_first_id(stored, &held.salt) || standings_find(db, &held.id, entrant, &row))
        return;

    /* Another salt is that of a daily which was deleted, and has been dealt anew. */
    id present_salt = challenge_salt(&held, attempt->board);
    if (!salt || id_equal(salt, &present_salt))
        standings_write(db, &held, NULL, &barred);
}

static void bar_lost_entrants(sql *db)
{
    buffer games = {0};
    int count = sql_add_ids(
        sql_query(db, "SELECT game FROM plays WHERE challenge IN (SELECT id FROM challenges)"
                      " AND NOT EXISTS (SELECT 1 FROM entries"
                      "  WHERE challenge = plays.challenge AND account = plays.account)"),
        &games);

    for (int i = 0; i < count && !db->state; i++) {
        play row;

        if (plays_find(db, (const id *)games.data + i, &row))
            bar_if_entry_is_lost(db, &row.account, &row.attempt, &row.salt);
    }
    buffer_free(&games);
}

void rebuild_from_game(sql *db, const id *game, const snapshot *played)
{
    const id *owner = &played->owner.account;

    if (!played->owner.exists)
        return;
    sql_run(db, "INSERT INTO owners VALUES (?1, ?2) ON CONFLICT DO NOTHING", SQL_ID(game),
            SQL_ID(owner));
    if (played->attempt.exists &&
        !sql_number(db, "SELECT 1 FROM plays WHERE game = ?1", SQL_ID(game)))
        bar_if_entry_is_lost(db, owner, &played->attempt, NULL);
}

int64_t rebuild_derived_data(sql *db)
{
    int64_t lost_accounts = count_lost_accounts(db);

    remove_unfinishable_games(db);
    bar_lost_entrants(db); /* while `plays` still has the attempts whose games are lost */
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
