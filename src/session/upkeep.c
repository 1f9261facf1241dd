/* What is left to do on the tables: by games that were removed, by a crash, or by their growth. */
#include "session/internal.h"

#include "base/container.h"
#include "session/result.h"
#include "tables/locks.h"
#include "tables/membership.h"
#include "tables/owners.h"
#include "tables/plays.h"
#include "tables/purge.h"
#include "tables/totals.h"

enum {
    /* A stretch is short, since on SQLite moves wait for it. */
    ABANDONED_GAMES = 32,
    ABANDONED_BYTES = 4096,
    OVERDUE_ATTEMPTS = 256,
};

static bool settle_abandoned(sql *db)
{
    size_t bytes = 0;
    int count = 0;

    if (!owners_have_abandoned(db))
        return false;
    sql_lock(db, LOCK_UPKEEP);
    for (bool goes_on = true; goes_on && count < ABANDONED_GAMES && bytes < ABANDONED_BYTES;) {
        buffer history = {0};
        id game;
        bool has_one = owners_take_abandoned(db, &game, &history);

        goes_on = has_one && !result_write_abandoned(db, &game, &history);
        count += has_one;
        bytes += history.size;
        buffer_free(&history);
    }
    return count > 0;
}

static bool finish_erasing(sql *db, buffer *removed_games)
{
    id erased;

    if (!membership_find_erased(db, &erased))
        return false;
    sql_lock(db, LOCK_UPKEEP);
    membership_discard_games(db, &erased, removed_games);
    return true;
}

static void on_swept(attempt_survey *sweep)
{
    sessions *games = CONTAINER_OF(sweep, sessions, sweep);

    attempt_survey_clear(sweep);
    games->sweep_state = SWEEP_IDLE;
}

/* Reading an overdue attempt ends it. This reads those that nobody has come back to. */
static void sweep_overdue(sessions *games, sql *db, int64_t now_ms)
{
    sweep_state state = games->sweep_state; /* off until `games->db` is set */

    if (state != SWEEP_IDLE ||
        !atomic_compare_exchange_strong(&games->sweep_state, &state, SWEEP_BUSY))
        return;
    plays_list_overdue(db, now_ms, OVERDUE_ATTEMPTS, &games->sweep.games);
    games->sweep.done = on_swept;
    attempts_survey(games, &games->sweep);
}

bool sessions_have_room_for_challenge(const sessions *games)
{
    return (int64_t)games->table_bytes < games->options.store.max_bytes / 4 * 3;
}

/* One job to a transaction, which keeps to the order of the locks. */
void sessions_on_upkeep(void *context, sql *db, store_upkeep *result)
{
    sessions *games = context;
    /* The other half is the games' at the least, so that old rows never crowd out play. */
    int64_t share = games->options.store.max_bytes / 2;
    int64_t now_ms = result->trusted_now_ms;
    int64_t accounts = totals_read(db, TOTAL_ACCOUNTS);

    result->table_bytes = totals_read(db, TOTAL_BYTES);
    if (!db->state) {
        games->accounts = (uint64_t)accounts;
        games->table_bytes = (uint64_t)result->table_bytes;
    }
    sweep_overdue(games, db, now_ms);
    result->has_more =
        settle_abandoned(db) || finish_erasing(db, &result->removed_games) ||
        (result->table_bytes > share && purge_oldest(db, now_ms)) ||
        (accounts >= games->options.max_accounts && accounts_set_aside_pinned(db, now_ms));
    /* Rows that may be on their way out must not cost a game its place. */
    if (result->has_more && result->table_bytes > share)
        result->table_bytes = share;
}
