/*
 * Holds an account to UNFINISHED_LIMIT games. Only the games themselves know when they were last
 * played, so all are read first, and then the longest idle are ended. Starts that do this at the
 * same time choose the same games. A move in the meantime spares a game, and then all are read
 * again.
 */
#include "session/internal.h"

#include "base/container.h"
#include "tables/plays.h"

#include <stdlib.h>

enum {
    MOST_LOOKS = 3 /* after the last, a move spares no game */
};

typedef struct candidate {
    struct surplus *among;
    size_t age; /* its place in the order of starting */
    session_call call;
    store_task removal;
    bool has_been_dug; /* or removed, since it was read */
} candidate;

typedef struct surplus {
    sessions *games;
    void (*done)(void *context);
    void *context;
    void (*then)(struct surplus *all); /* once nothing is awaited */
    atomic_size_t awaited;
    id started; /* the game whose start this follows */
    int looks;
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
    candidate *idle = CONTAINER_OF(task, candidate, removal);

    idle->has_been_dug = !plays_remove_undug(db, &idle->call.game);
    if (!idle->has_been_dug)
        buffer_add(&task->removed_games, &idle->call.game, sizeof(id));
}

static void look(surplus *all);

static bool has_spared_any(const surplus *all)
{
    for (const candidate *each = all->candidates; each < all->candidates + all->count; each++) {
        if (each->has_been_dug || each->call.outcome == OUTCOME_VERSION_CONFLICT)
            return true;
    }
    return false;
}

static void finish(surplus *all)
{
    if (all->looks < MOST_LOOKS && has_spared_any(all)) {
        look(all);
        return;
    }
    for (size_t i = 0; i < all->count; i++)
        session_call_clear(&all->candidates[i].call);
    all->done(all->context);
    free(all);
}

/* Those that have ended or gone meanwhile count as the least idle, and the new game as the next. */
static int64_t last_active_ms(const candidate *each)
{
    const snapshot *game = each->call.after;

    if (!game || snapshot_has_ended(game))
        return INT64_MAX;
    return id_equal(&each->call.game, &each->among->started) ? INT64_MAX - 1 : game->active_ms;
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
        idle->call.change = change_resignation();
        idle->call.change.has_version = all->looks < MOST_LOOKS;
        idle->call.change.version = snapshot_version(idle->call.after);
        session_call_clear(&idle->call);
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

static void look(surplus *all)
{
    all->looks++;
    all->then = end_the_idlest;
    all->awaited = all->count + 1;
    for (candidate *each = all->candidates; each < all->candidates + all->count; each++) {
        session_call_clear(&each->call);
        each->call.change = (change){.kind = CHANGE_READ};
        each->has_been_dug = false;
        sessions_submit(all->games, &each->call);
    }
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
        .started = start->game,
        .count = count,
    };
    for (size_t i = 0; i < count; i++) {
        all->candidates[i] = (candidate){
            .among = all,
            .age = i,
            .call = {.game = unfinished[i], .task.owner = start->task.owner, .done = on_call_done},
        };
    }
    look(all);
} // NOLINT(clang-analyzer-unix.Malloc): whichever arrives last frees it
