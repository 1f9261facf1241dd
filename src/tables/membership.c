#include "tables/membership.h"

#include "tables/bests.h"
#include "tables/entries.h"
#include "tables/locks.h"
#include "tables/owners.h"
#include "tables/records.h"
#include "tables/statistics.h"
#include "tables/totals.h"

enum {
    /* More accounts than all the replicas can be making at once. */
    NEAR_THE_LIMIT = 1000,
    GAMES_AT_A_TIME = 256,
};

bool membership_make_room(sql *db, int64_t most, int64_t now_ms)
{
    account forsaken;

    if (totals_read(db, TOTAL_ACCOUNTS) < most - NEAR_THE_LIMIT)
        return true;
    sql_lock(db, LOCK_NEW_ACCOUNTS);
    if (totals_read(db, TOTAL_ACCOUNTS) < most)
        return true;
    if (!accounts_lock_forsaken(db, now_ms, &forsaken))
        return false;
    membership_erase(db, &forsaken);
    return true;
}

bool membership_rename(sql *db, account *member, const char *name, const char *folded_name)
{
    if (!accounts_claim_name(db, &member->id, folded_name))
        return false;
    accounts_set_name(db, member, name, folded_name);
    records_rename_account(db, &member->id, name);
    return true;
}

void membership_set_standing(sql *db, account *member, standing given)
{
    if (member->standing == given)
        return;
    member->standing = given;
    accounts_set_standing(db, &member->id, given);
    entries_follow_standing(db, member);
    if (given == STANDING_BANNED)
        records_remove_account(db, &member->id);
    bests_follow_standing(db, member);
}

void membership_erase(sql *db, const account *member)
{
    entries_remove_all(db, member);
    records_remove_account(db, &member->id);
    bests_remove_all(db, member);
    statistics_remove(db, &member->id);
    plays_remove_all(db, &member->id);
    accounts_delete(db, &member->id);
    sql_run(db, "INSERT INTO erasures VALUES (?1)", SQL_ID(&member->id));
}

bool membership_discard_games(sql *db, const id *erased, buffer *removed_games)
{
    if (owners_list_games(db, erased, GAMES_AT_A_TIME, removed_games) == GAMES_AT_A_TIME)
        return true;
    sql_run(db, "DELETE FROM erasures WHERE account = ?1", SQL_ID(erased));
    return false;
}

bool membership_find_erased(sql *db, id *found)
{
    return sql_first_id(sql_query(db, "SELECT account FROM erasures LIMIT 1"), found);
}

bool membership_withdraw_game(sql *db, const id *game)
{
    play row = {0};
    account owner;
    bool is_owned = (plays_find(db, game, &row) || bests_find_owner(db, game, &row.account)) &&
                    accounts_lock(db, &row.account, &owner);

    if (is_owned && row.attempt.exists && row.status < MS_WON) {
        row.ended_ms = row.started_ms;
        entries_end_attempt(db, &row, false);
    }

    bool had_record = records_remove_game(db, game) > 0;
    if (is_owned) {
        plays_remove(db, game);
        bests_withdraw_game(db, &owner, game);
    }
    return is_owned || had_record;
}
