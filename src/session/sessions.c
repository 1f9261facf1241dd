#include "session/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

sessions *sessions_open(const sessions_options *options, failure *why)
{
    sessions *games = aligned_alloc(_Alignof(sessions), sizeof *games);

    if (!games) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *games = (sessions){.max_record_speed = options->max_record_speed};
    map_init(&games->cache, options->cache_bytes);

    store_listener listener = {
        .context = games,
        .release = sessions_on_release,
        .changed = sessions_on_changed,
    };
    games->workers = pool_start(options->workers, why);
    games->db = games->workers ? store_open(&options->store, &listener, why) : NULL;
    if (!games->db) {
        if (games->workers)
            pool_stop(games->workers);
        free(games);
        return NULL;
    }
    games->is_shared = store_is_shared(games->db);
    return games;
}

void sessions_close(sessions *games)
{
    /* Callers have had their replies, but a refresh for a departed watcher may be under way. */
    while (map_is_busy(&games->cache))
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    /* The workers go first: one may still be returning from handing the store a commit. */
    pool_stop(games->workers);
    store_close(games->db);
    map_destroy(&games->cache);
    free(games);
}

bool sessions_run_task(sessions *games, pool_task *task)
{
    return pool_submit(games->workers, task);
}

void sessions_load_history(sessions *games, store_load *load)
{
    store_queue_load(games->db, load);
}

void sessions_list_records(sessions *games, store_listing *listing)
{
    store_queue_listing(games->db, listing);
}

void sessions_remove_records(sessions *games, store_removal *removal)
{
    store_queue_removal(games->db, removal);
}

bool sessions_are_ready(const sessions *games)
{
    return store_is_ready(games->db);
}

static void add_game_count(buffer *out, game_kind kind, const char *event, uint64_t count)
{
    char labels[64];

    (void)snprintf(labels, sizeof labels, "game=\"%s\",outcome=\"%s\"", game_kind_names[kind],
                   event);
    metrics_add_sample(out, "games_total", labels, count);
}

void sessions_add_metrics(sessions *games, buffer *out)
{
    metrics_declare(out, "games_total", "counter", "Games started, won and lost.");
    for (int kind = 0; kind < GAME_KINDS; kind++) {
        add_game_count(out, kind, "started", games->started[kind]);
        add_game_count(out, kind, "won", games->won[kind]);
        add_game_count(out, kind, "lost", games->lost[kind]);
    }
    map_add_metrics(&games->cache, out);
    pool_add_metrics(games->workers, out);
    store_add_metrics(games->db, out);
}
