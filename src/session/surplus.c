/*
 * Holds an account to UNFINISHED_LIMIT games. Only the games themselves know when they were last
 * played, so all are listed and read, and then the longest idle are ended. A move in the meantime
 * spares a game, and then all are read again. Replicas that do this at once choose the same games.
 *
 * Starts that come during such a round share the next one, or a burst would cost its square.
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
    id account;
    LIST_LINK(surplus) link;
    /* These two lists of starts, and the link, change only under `surpluses_lock`. */
    session_call *starts;  /* that this round follows */
    session_call *waiting; /* for the next round */

    int looks;
    store_task listing;
    buffer listed;
    candidate *candidates;
    size_t count;
    atomic_size_t awaited;
    void (*then)(struct surplus *all); /* once nothing is awaited */
} surplus;

static void look(surplus *all);
static void end_round(surplus *all);

/* ---- One look at the games ---- */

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

static bool has_spared_any(const surplus *all)
{
    for (const candidate *each = all->candidates; each < all->candidates + all->count; each++) {
        if (each->has_been_dug || each->call.outcome == OUTCOME_VERSION_CONFLICT)
            return true;
    }
    return false;
}

static void end_look(surplus *all)
{
    bool looks_again = all->looks < MOST_LOOKS && has_spared_any(all);

    for (size_t i = 0; i < all->count; i++)
        session_call_clear(&all->candidates[i].call);
    free(all->candidates);
    if (looks_again)
        look(all);
    else
        end_round(all);
}

/* Those that have ended or gone meanwhile count as the least idle, and the newest as the next. */
static int64_t last_active_ms(const candidate *each)
{
    const snapshot *game = each->call.after;

    if (!game || snapshot_has_ended(game))
        return INT64_MAX;
    return each->age + 1 == each->among->count ? INT64_MAX - 1 : game->active_ms;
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

    all->then = end_look;
    all->awaited = 1;
    for (size_t i = 0; i + UNFINISHED_LIMIT < unfinished; i++)
        end_game(all, &all->candidates[i]);
    arrive(all);
}

static void read_listed(store_request *request)
{
    surplus *all = CONTAINER_OF(request, surplus, listing.request);
    size_t count = request->result == STORE_OK ? all->listed.size / sizeof(id) : 0;

    all->candidates = count > UNFINISHED_LIMIT ? calloc(count, sizeof(candidate)) : NULL;
    if (!all->candidates) {
        end_round(all);
        return;
    }
    all->count = count;
    all->then = end_the_idlest;
    all->awaited = count + 1;
    for (size_t i = 0; i < count; i++) {
        all->candidates[i] = (candidate){
            .among = all,
            .age = i,
            .call = {.game = ((const id *)all->listed.data)[i],
                     .change.kind = CHANGE_READ,
                     .task.owner = all->starts->task.owner,
                     .done = on_call_done},
        };
        sessions_submit(all->games, &all->candidates[i].call);
    }
    arrive(all);
}

static void list_unfinished(store_task *task, sql *db)
{
    surplus *all = CONTAINER_OF(task, surplus, listing);

    buffer_free(&all->listed);
    plays_list_unfinished(db, &all->account, &all->listed);
}

static void look(surplus *all)
{
    all->looks++;
    all->listing = (store_task){
        .request = {.done = read_listed, .client = all->starts->task.owner.client},
        .run = list_unfinished,
    };
    store_queue_task(all->games->db, &all->listing);
}

/* ---- Rounds ---- */

/* Begins a round for the starts that are waiting. If there are none, the work is over. */
static void begin_round(surplus *all)
{
    sessions *games = all->games;

    pthread_mutex_lock(&games->surpluses_lock);
    all->starts = all->waiting;
    all->waiting = NULL;
    if (!all->starts)
        LIST_REMOVE(&games->surpluses, all, link);
    pthread_mutex_unlock(&games->surpluses_lock);

    if (!all->starts) {
        buffer_free(&all->listed);
        free(all);
        return;
    }
    all->looks = 0;
    look(all);
}

static void end_round(surplus *all)
{
    session_call *answered = all->starts;

    begin_round(all); /* first, since the server may close once these have their replies */
    for (session_call *next; answered; answered = next) {
        next = answered->turn.followers;
        answered->done(answered);
    }
}

/* NULL for lack of memory. */
static surplus *find_or_add(sessions *locked, const id *account)
{
    LIST_FOR_EACH (surplus, each, &locked->surpluses, link) {
        if (id_equal(&each->account, account))
            return each;
    }

    surplus *added = malloc(sizeof *added);
    if (added) {
        *added = (surplus){.games = locked, .account = *account};
        LIST_APPEND(&locked->surpluses, added, link);
    }
    return added;
}

void sessions_end_surplus(sessions *games, session_call *start)
{
    pthread_mutex_lock(&games->surpluses_lock);
    surplus *all = find_or_add(games, &start->after->owner.account);
    bool is_new = all && !all->starts && !all->waiting;
    if (all) {
        start->turn.followers = all->waiting;
        all->waiting = start;
    }
    pthread_mutex_unlock(&games->surpluses_lock);

    if (is_new)
        begin_round(all);
    else if (!all)
        start->done(start);
}
