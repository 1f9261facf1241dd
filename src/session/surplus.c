/*
 * Holds an account to UNFINISHED_LIMIT games. Only the games themselves know when they were last
 * played, so all are read first, and then the longest idle are ended. Starts that do this at the
 * same time choose the same games.
 */
#include "session/internal.h"

#include "base/container.h"
#include "tables/plays.h"

#include <stdlib.h>

typedef struct candidate {
    struct surplus *among;
    size_t age; /* its place in the order of starting */
    session_call call;
    store_task removal;
} candidate;

typedef struct surplus {
    sessions *games;
    void (*done)(void *context);
    void *context;
    void (*then)(struct surplus *all); /* once nothing is awaited */
    atomic_size_t awaited;
    size_t count;
    candidate candidates[];
} surplus;

static void arrive(surplus *all)
{
    if (--all->awaited == 0)
        all->then(all);
}

static void on_call_done(session_call *call)
{
    arrive(CONTAINER_OF(call, candidate, call)->among);
}

static void on_removed(store_request *request)
{
    arrive(CONTAINER_OF(request, candidate, removal.request)->among);
}

static void remove_if_undug(store_task *task, sql *db)
{
    const id *game = &CONTAINER_OF(task, candidate, removal)->call.game;

    if (plays_remove_undug(db, game))
        buffer_add(&task->removed_games, game, sizeof *game);
}

static void finish(surplus *all)
{
    for (size_t i = 0; i < all->count; i++)
        session_call_clear(&all->candidates[i].call);
    all->done(all->context);
    free(all);
}

/* Those that have ended or gone meanwhile count as the least idle. */
static int64_t last_active_ms(const candidate *each)
{
    const snapshot *game = each->call.after;

    return game && !snapshot_has_ended(game) ? game->active_ms : INT64_MAX;
}

static int compare_idleness(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;

    if (last_active_ms(first) != last_active_ms(second))
        return last_active_ms(first) < last_active_ms(second) ? -1 : 1;
    return first->age < second->age ? -1 : 1;
}

static void end_game(surplus *all, candidate *idle)
{
    all->awaited++;
    if (snapshot_status(idle->call.after) == MS_READY) {
        idle->removal = (store_task){
            .request = {.done = on_removed, .client = idle->call.task.owner.client},
            .writes = true,
            .run = remove_if_undug,
        };
        store_queue_task(all->games->db, &idle->removal);
    } else {
        session_call_clear(&idle->call);
        idle->call.change = change_resignation();
        sessions_submit(all->games, &idle->call);
    }
}

static void end_the_idlest(surplus *all)
{
    size_t unfinished = 0;

    qsort(all->candidates, all->count, sizeof(candidate), compare_idleness);
    while (unfinished < all->count && last_active_ms(&all->candidates[unfinished]) < INT64_MAX)
        unfinished++;

    all->then = finish;
    all->awaited = 1;
    for (size_t i = 0; i + UNFINISHED_LIMIT < unfinished; i++)
        end_game(all, &all->candidates[i]);
    arrive(all);
}

void sessions_end_surplus(sessions *games, const session_call *start, void (*done)(void *context),
                          void *context)
{
    const id *unfinished = (const id *)start->unfinished.data;
    size_t count = start->unfinished.size / sizeof(id);
    surplus *all = malloc(sizeof *all + count * sizeof(candidate));

    if (!all) {
        done(context);
        return;
    }
    *all = (surplus){
        .games = games,
        .done = done,
        .context = context,
        .then = end_the_idlest,
        .awaited = count + 1,
        .count = count,
    };
    for (size_t i = 0; i < count; i++) {
        all->candidates[i] = (candidate){
            .among = all,
            .age = i,
            .call = {.game = unfinished[i], .task.owner = start->task.owner, .done = on_call_done},
        };
        sessions_submit(games, &all->candidates[i].call);
    }
    arrive(all);
} // NOLINT(clang-analyzer-unix.Malloc): whichever arrives last frees it
