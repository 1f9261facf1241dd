#include "tables/accounts.h"

#include "tables/totals.h"

#include <stdio.h>

enum {
    /* The time of use is noted no more often than this, so that a request seldom has to write. */
    USE_GRAIN_MS = 60 * 60 * 1000,
    SET_ASIDE_MS = 24 * 60 * 60 * 1000,
    SET_ASIDE_AT_ONCE = 256,
};

static const int64_t forsaken_after_ms = (int64_t)30 * 24 * 60 * 60 * 1000 + USE_GRAIN_MS;

#define COLUMNS "id, name, bot, standing, created_ms"

static void read_account(sql_rows *row, account *found)
{
    *found = (account){
        .id = sql_id(row, 0),
        .is_bot = sql_int(row, 2),
        .standing = (standing)sql_int(row, 3),
        .created_ms = sql_int(row, 4),
    };
    sql_text(row, 1, found->name, sizeof found->name);
    if (found->standing > STANDING_BANNED)
        sql_fail(row->db, SQL_DAMAGED, "a stored account is damaged");
}

static bool find(sql *db, const char *select, sql_value key, account *found)
{
    sql_rows row = sql_query(db, select, key);

    if (!sql_next(&row))
        return false;
    read_account(&row, found);
    return sql_finish(&row);
}

bool accounts_find(sql *db, const id *wanted, account *found)
{
    return find(db, "SELECT " COLUMNS " FROM accounts WHERE id = ?1", SQL_ID(wanted), found);
}

bool accounts_lock(sql *db, const id *wanted, account *found)
{
    sql_begin_write(db);
    return find(db, "SELECT " COLUMNS " FROM accounts WHERE id = ?1 FOR UPDATE", SQL_ID(wanted),
                found);
}

bool accounts_find_named(sql *db, const char *folded_name, account *found)
{
    return find(db,
                "SELECT " COLUMNS " FROM accounts"
                " WHERE id = (SELECT account FROM names WHERE folded = ?1)",
                SQL_TEXT(folded_name), found);
}

bool accounts_find_holder(sql *db, const id *digest, int64_t now_ms, account *found, bool *is_news)
{
    sql_rows row = sql_query(db,
                             "SELECT " COLUMNS ", used_ms FROM accounts WHERE token = ?1 UNION ALL"
                             " SELECT " COLUMNS ", 0 FROM accounts WHERE next_token = ?1",
                             SQL_ID(digest));

    if (!sql_next(&row))
        return false;
    read_account(&row, found);
    *is_news = sql_int(&row, 5) < now_ms - USE_GRAIN_MS;
    return sql_finish(&row);
}

void accounts_note_use(sql *db, const id *digest, int64_t now_ms)
{
    sql_run(db, "UPDATE accounts SET token = next_token, next_token = NULL WHERE next_token = ?1",
            SQL_ID(digest));
    sql_run(db, "UPDATE accounts SET used_ms = ?2 WHERE token = ?1", SQL_ID(digest),
            SQL_INT(now_ms));
}

void accounts_add(sql *db, const account *added, const id *digest)
{
    sql_run(db,
            "INSERT INTO accounts (" COLUMNS ", used_ms, token, folded_name)"
            " VALUES (?1, '', ?2, ?3, ?4, ?4, ?5, '')",
            SQL_ID(&added->id), SQL_BOOL(added->is_bot), SQL_INT(added->standing),
            SQL_INT(added->created_ms), SQL_ID(digest));
    totals_add(db, TOTAL_ACCOUNTS, 1);
}

void accounts_offer_token(sql *db, const id *holder, const id *digest)
{
    sql_run(db, "UPDATE accounts SET next_token = ?2 WHERE id = ?1", SQL_ID(holder),
            SQL_ID(digest));
}

bool accounts_claim_name(sql *db, const id *claimant, const char *folded_name)
{
    return !folded_name[0] ||
           sql_run(db, "INSERT INTO names VALUES (?1, ?2) ON CONFLICT DO NOTHING",
                   SQL_TEXT(folded_name), SQL_ID(claimant)) > 0 ||
           sql_number(db, "SELECT account = ?2 FROM names WHERE folded = ?1", SQL_TEXT(folded_name),
                      SQL_ID(claimant));
}

void accounts_release_name(sql *db, const char *folded_name)
{
    sql_run(db, "DELETE FROM names WHERE folded = ?1", SQL_TEXT(folded_name));
}

static void write_name(sql *db, const id *named, const char *name, const char *folded_name)
{
    sql_run(db,
            "DELETE FROM names"
            " WHERE folded = (SELECT folded_name FROM accounts WHERE id = ?1) AND folded <> ?2",
            SQL_ID(named), SQL_TEXT(folded_name));
    sql_run(db, "UPDATE accounts SET name = ?2, folded_name = ?3 WHERE id = ?1", SQL_ID(named),
            SQL_TEXT(name), SQL_TEXT(folded_name));
}

void accounts_set_name(sql *db, account *named, const char *name, const char *folded_name)
{
    write_name(db, &named->id, name, folded_name);
    (void)snprintf(named->name, sizeof named->name, "%s", name);
}

void accounts_set_standing(sql *db, const id *judged, standing given)
{
    sql_run(db, "UPDATE accounts SET standing = ?2 WHERE id = ?1", SQL_ID(judged), SQL_INT(given));
}

void accounts_delete(sql *db, const id *deleted)
{
    write_name(db, deleted, "", "");
    totals_add(db, TOTAL_ACCOUNTS,
               -sql_run(db, "DELETE FROM accounts WHERE id = ?1", SQL_ID(deleted)));
}

#define UNUSED_SINCE " FROM accounts WHERE standing <> 1 AND used_ms < ?1"
/* A banned account's replays stay pinned, but it has no place on any list. */
#define PIN "(SELECT 1 FROM bests WHERE account = accounts.id AND pinned AND standing <> 2 LIMIT 1)"

bool accounts_lock_forsaken(sql *db, int64_t now_ms, account *found)
{
    sql_begin_write(db);
    return find(db,
                "SELECT " COLUMNS UNUSED_SINCE " AND " PIN " IS NULL"
                " ORDER BY used_ms LIMIT 1 FOR UPDATE SKIP LOCKED",
                SQL_INT(now_ms - forsaken_after_ms), found);
}

bool accounts_set_aside_pinned(sql *db, int64_t now_ms)
{
    int64_t since_ms = now_ms - forsaken_after_ms;

    if (!sql_number(db, "SELECT " PIN UNUSED_SINCE " ORDER BY used_ms LIMIT 1", SQL_INT(since_ms)))
        return false;
    sql_begin_write(db);
    return sql_run(db,
                   "UPDATE accounts SET used_ms = ?2 WHERE " PIN " IS NOT NULL AND id IN"
                   " (SELECT id" UNUSED_SINCE " ORDER BY used_ms LIMIT ?3 FOR UPDATE SKIP LOCKED)",
                   SQL_INT(since_ms), SQL_INT(since_ms + SET_ASIDE_MS),
                   SQL_INT(SET_ASIDE_AT_ONCE)) > 0;
}
