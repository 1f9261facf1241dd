#include "session/internal.h"

#include "base/log.h"
#include "tables/records.h"

#include <stdlib.h>
#include <time.h>

static void cut_records(void *context, sql *db)
{
    const sessions *games = context;
    int64_t removed = records_cut(db, games->options.max_records);

    if (removed > 0)
        log_event(LOG_LEVEL_WARN, "removed the records beyond --max-records",
                  LOG_NUMBER("records", removed));
}

sessions *sessions_open(const sessions_options *options, failure *why)
{
    sessions *games = aligned_alloc(_Alignof(sessions), sizeof *games);

    if (!games) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *games = (sessions){
        .options = *options,
        .deals.lock = PTHREAD_MUTEX_INITIALIZER,
        .settlements.lock = PTHREAD_MUTEX_INITIALIZER,
        .surpluses_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    map_init(&games->cache, options->cache_bytes);

    store_listener listener = {
        .context = games,
        .prepare = cut_records,
        .upkeep = sessions_on_upkeep,
        .release = sessions_on_release,
        .changed = sessions_on_changed,
    };
    games->races = races_start(why);
    games->workers = games->races ? pool_start(options->workers, why) : NULL;
    games->db = games->workers ? store_open(&options->store, &listener, why) : NULL;
    if (!games->db) {
        if (games->workers)
            pool_stop(games->workers);
        if (games->races) {
            races_stop(games->races);
            races_free(games->races);
        }
        free(games);
        return NULL;
    }
    games->is_shared = store_is_shared(games->db);
    games->sweep_state = SWEEP_IDLE;
    if (sessions_unrank_mistimed(games, why))
        return games;
    sessions_close(games);
    return NULL;
}

static void pause_briefly(void)
{
    (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

void sessions_close(sessions *games)
{
    races_stop(games->races);
    while (
        !atomic_compare_exchange_strong(&games->sweep_state, &(sweep_state){SWEEP_IDLE}, SWEEP_OFF))
        pause_briefly();
    /* Callers have had their replies, but a refresh for a departed watcher may be under way. */
    while (map_is_busy(&games->cache))
        pause_briefly();
    /* The workers go first: one may still be returning from handing the store a commit. */
    pool_stop(games->workers);
    store_close(games->db);
    races_free(games->races);
    map_destroy(&games->cache);
    pthread_mutex_destroy(&games->deals.lock);
    pthread_mutex_destroy(&games->settlements.lock);
    pthread_mutex_destroy(&games->surpluses_lock);
    free(games);
}

store *sessions_store(const sessions *games)
{
    return games->db;
}

pool *sessions_workers(const sessions *games)
{
    return games->workers;
}

outcome outcome_of_store(store_result result)
{
    switch (result) {
    case STORE_OK:
        return OUTCOME_OK;
    case STORE_NOT_FOUND:
        return OUTCOME_UNKNOWN_GAME;
    case STORE_FULL:
        return OUTCOME_FULL;
    case STORE_DAMAGED:
        return OUTCOME_DAMAGED;
    default:
        return OUTCOME_UNAVAILABLE;
    }
}
