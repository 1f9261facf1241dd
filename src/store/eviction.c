#include "store/backend.h"

#include "base/clock.h"
#include "base/log.h"

enum {
    SIZE_GUESS = 1024, /* of a game, to judge how many to look at when bytes are in excess */
    LOG_PAUSE_US = 10 * 1000 * 1000,
    LOG_DELAY_LIMIT_US = 60 * 1000 * 1000,
};

static int64_t charged_bytes(const store *db, store_usage usage)
{
    return usage.bytes + usage.games * STORE_GAME_OVERHEAD + db->table_bytes;
}

void store_report_usage(store *db, store_usage usage)
{
    db->games = (uint64_t)usage.games;
    db->bytes = (uint64_t)charged_bytes(db, usage);
}

store_usage store_excess(const store *db, store_usage usage, batch work)
{
    for (size_t i = 0; i < work.count; i++) {
        if (store_creates_game(work.requests[i])) {
            usage.games++;
            usage.bytes += (int64_t)store_commit_of(work.requests[i])->size;
        }
    }
    return (store_usage){
        .games = usage.games - db->options.max_games,
        .bytes = charged_bytes(db, usage) - db->options.max_bytes,
    };
}

static uint64_t count_untold(const store *db, uint64_t untold[REMOVAL_CAUSES])
{
    uint64_t all = 0;

    for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++) {
        untold[cause] = db->removals[cause] - db->logged.told[cause];
        all += untold[cause];
    }
    return all;
}

void store_log_removals(store *db)
{
    uint64_t untold[REMOVAL_CAUSES];

    if (count_untold(db, untold) == 0)
        return;
    log_event(LOG_LEVEL_INFO, "removed games", LOG_NUMBER("expired", untold[REMOVED_EXPIRED]),
              LOG_NUMBER("evictedEnded", untold[REMOVED_ENDED]),
              LOG_NUMBER("evictedIdle", untold[REMOVED_IDLE]));
    for (size_t cause = 0; cause < REMOVAL_CAUSES; cause++)
        db->logged.told[cause] += untold[cause];
    db->logged.untold = 0;
    db->logged.quiet_until_us = clock_monotonic_us() + LOG_PAUSE_US;
}

/* A run of removals gets one line, when it is over; one that never ends gets a line a minute. */
static void log_removals_if_due(store *db)
{
    removal_log *logged = &db->logged;
    uint64_t by_cause[REMOVAL_CAUSES];
    uint64_t untold = count_untold(db, by_cause);
    int64_t now_us = clock_monotonic_us();
    bool is_over = untold == logged->untold;

    if (logged->untold == 0)
        logged->untold_since_us = now_us;
    logged->untold = untold;
    if (now_us >= (is_over ? logged->quiet_until_us : logged->untold_since_us + LOG_DELAY_LIMIT_US))
        store_log_removals(db);
}

bool store_expire(store *db, sql *connection)
{
    int64_t active_by_ms = store_trusted_now_ms(db) - db->options.game_ttl_ms;
    store_usage slice = {.games = STORE_SLICE};

    log_removals_if_due(db);
    return db->backend->remove_games(db, connection, REMOVED_EXPIRED, active_by_ms, STORE_SLICE,
                                     &slice) == STORE_SLICE;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void evict(store *db, sql *connection, removal_cause cause, store_usage *excess,
                  int64_t *allowance)
{
    int64_t active_by_ms = cause == REMOVED_IDLE ? clock_now_ms() - STORE_IDLE_MS : INT64_MAX;

    while (store_is_over(*excess) && *allowance > 0) {
        int64_t by_size = excess->bytes / SIZE_GUESS + 1;
        int64_t needed = excess->games > by_size ? excess->games : by_size;
        int limit = (int)least(needed, least(*allowance, STORE_SLICE));
        int count = db->backend->remove_games(db, connection, cause, active_by_ms, limit, excess);

        *allowance -= count;
        if (count < limit)
            return;
    }
}

bool store_make_room(store *db, sql *connection, store_usage excess, batch *starts)
{
    int64_t allowance = (int64_t)starts->count + STORE_SLICE;

    evict(db, connection, REMOVED_ENDED, &excess, &allowance);
    evict(db, connection, REMOVED_IDLE, &excess, &allowance);
    /* A limit that has been lowered is reached a slice at a time, with nobody refused meanwhile. */
    if (allowance == 0)
        return true;

    while (db->ready && starts->count > 0 && store_is_over(excess)) {
        store_request *refused = starts->requests[--starts->count];

        refused->result = STORE_FULL;
        store_deduct(&excess, (int64_t)store_commit_of(refused)->size);
    }
    return false;
}
