/*
 * The path of a move. Calls on one game take turns, and a turn goes through these stages:
 *
 *     begin -> [load -> decode] -> apply -> commit -> finish
 *
 * A stage that has to wait hands the call to the store or a worker and returns NULL; their callback
 * carries on. finish() returns the call whose turn is next, so a queue drains in a loop and not by
 * recursion. No mutex is held from one stage to the next.
 */
#include "session/internal.h"

#include "base/clock.h"
#include "base/container.h"
#include "base/log.h"
#include "game/history.h"
#include "session/record.h"

#include <stdlib.h>

enum {
    /* Each lost race means that another replica made progress, so few calls get near this. */
    MAX_CONFLICTS = 64,
    /* A longer history is played through on a worker, so as not to hold up the store. */
    LIGHT_HISTORY_BYTES = 4096,
};

static session_call *begin(session_call *call);

static bool is_read(const session_call *call)
{
    return call->change.kind == CHANGE_READ;
}

static void drive(session_call *call)
{
    while (call)
        call = begin(call);
}

/* Runs `work` on a worker, then `done`; false if the pool is full. */
static bool hand_to_worker(session_call *call, void (*work)(pool_task *), void (*done)(pool_task *))
{
    call->task.work = work;
    call->task.done = done;
    return pool_submit(call->games->workers, &call->task);
}

/* Makes `game`, whose reference this takes over, the one that reads and watchers see. */
static void install(session_call *call, snapshot *game)
{
    shard *locked = map_lock(&call->games->cache, &call->game);

    shard_set_game(locked, call->session, game);
    session_publish(call->session);
    shard_unlock(locked);
}

/* ---- Finish ---- */

/* Lets one look at the store serve all the reads that are waiting. */
static void gather_reads(session *owner, session_call *leader)
{
    for (session_call *call = owner->waiting.first, *next; call; call = next) {
        next = call->link.next;
        if (is_read(call)) {
            LIST_REMOVE(&owner->waiting, call, link);
            call->followers = leader->followers;
            leader->followers = call;
        }
    }
    owner->awaits_refresh = false;
}

/* Gives the turn to the call that has waited longest, if there is one. */
static session_call *pass_turn(shard *locked, session *owner)
{
    session_call *next = owner->waiting.first;

    if (next) {
        LIST_REMOVE(&owner->waiting, next, link);
        if (is_read(next))
            gather_reads(owner, next);
        else
            owner->waiting_changes--;
    }
    owner->is_busy = next != NULL;
    shard_settle(locked, owner);
    return next;
}

static session_call *finish(session_call *call, outcome result)
{
    shard *locked = map_lock(&call->games->cache, &call->game);

    for (session_call *each = call; each; each = each->followers) {
        each->outcome = result;
        each->after = snapshot_retain(call->session->committed);
    }
    if (result == OUTCOME_UNKNOWN_GAME)
        session_dismiss_watchers(call->session);
    session_call *next = pass_turn(locked, call->session);
    shard_unlock(locked);

    for (session_call *follower; call; call = follower) {
        follower = call->followers;
        call->done(call);
    }
    return next;
}

/* For when the cached game can no longer be trusted: its next use loads it. */
static session_call *forget_and_finish(session_call *call, outcome result)
{
    install(call, NULL);
    return finish(call, result);
}

/* ---- Load ---- */

static void decode(pool_task *task)
{
    session_call *call = CONTAINER_OF(task, session_call, task);
    buffer *history = &call->load.bytes;

    draft_clear(&call->draft);
    call->draft.error = history_read(history->data, history->size, &call->draft.game, NULL);
    buffer_free(history);
}

static session_call *after_decode(session_call *call)
{
    snapshot *game = call->draft.game;

    if (call->draft.error == MS_ERR_MEMORY)
        return finish(call, OUTCOME_BUSY);
    if (!game) {
        char watch_id[ID_TEXT_LENGTH + 1];

        id_format(&call->game, watch_id);
        log_event(LOG_LEVEL_ERROR, "a stored game cannot be read", LOG_TEXT("watchId", watch_id));
        return forget_and_finish(call, OUTCOME_DAMAGED);
    }
    game->revision = call->load.revision;
    game->record_rank = call->load.record_rank;
    call->draft.game = NULL;
    install(call, game);
    return call;
}

static void on_decoded(pool_task *task)
{
    drive(after_decode(CONTAINER_OF(task, session_call, task)));
}

static session_call *after_load(session_call *call)
{
    store_result result = call->load.request.result;

    call->is_current = true;
    if (result == STORE_OK && call->load.bytes.size <= LIGHT_HISTORY_BYTES) {
        decode(&call->task);
        return after_decode(call);
    }
    if (result == STORE_OK && hand_to_worker(call, decode, on_decoded))
        return NULL;

    buffer_free(&call->load.bytes);
    switch (result) {
    case STORE_UNCHANGED:
        return call->is_decided ? finish(call, call->outcome) : call;
    case STORE_NOT_FOUND:
        return forget_and_finish(call, OUTCOME_UNKNOWN_GAME);
    case STORE_OK:
        return finish(call, OUTCOME_BUSY);
    default:
        return finish(call, OUTCOME_UNAVAILABLE);
    }
}

static void on_loaded(store_request *request)
{
    drive(after_load(CONTAINER_OF(request, session_call, load.request)));
}

static session_call *load(session_call *call)
{
    const snapshot *cached = call->session->committed;

    call->load = (store_load){
        .request.done = on_loaded,
        .game = call->game,
        .revision = cached ? cached->revision : 0,
    };
    store_queue_load(call->games->db, &call->load);
    return NULL;
}

/* ---- Commit ---- */

static void count_game(sessions *games, const snapshot *before, const snapshot *after)
{
    if (!before)
        counter_add(&games->started[after->kind], 1);
    else if (snapshot_has_ended(after) && !snapshot_has_ended(before))
        counter_add(&(snapshot_status(after) == MS_WON ? games->won : games->lost)[after->kind], 1);
}

static session_call *accept_draft(session_call *call)
{
    snapshot *game = call->draft.game;

    game->revision++;
    if (call->commit.record)
        game->record_rank = call->commit.record_rank;
    call->draft.game = NULL;
    call->before = snapshot_retain(call->session->committed);
    count_game(call->games, call->before, game);
    install(call, game);
    return finish(call, OUTCOME_OK);
}

static session_call *after_commit(session_call *call)
{
    free(call->record);
    call->record = NULL;

    switch (call->commit.request.result) {
    case STORE_OK:
        return accept_draft(call);
    case STORE_CONFLICT:
        if (++call->conflicts == MAX_CONFLICTS || change_starts_game(&call->change))
            return finish(call, OUTCOME_BUSY);
        return load(call);
    case STORE_NOT_FOUND:
        return forget_and_finish(call, OUTCOME_UNKNOWN_GAME);
    case STORE_FULL:
        return finish(call, OUTCOME_FULL);
    default:
        return forget_and_finish(call, OUTCOME_UNAVAILABLE);
    }
}

static void on_committed(store_request *request)
{
    drive(after_commit(CONTAINER_OF(request, session_call, commit.request)));
}

static session_call *commit(session_call *call)
{
    const snapshot *game = call->draft.game;
    bool renames = call->change.kind == CHANGE_PLAYER;

    if (!renames && record_is_earned(game, call->games->max_record_speed)) {
        call->record = record_new(&call->game, game);
        if (!call->record)
            return finish(call, OUTCOME_BUSY);
    }
    call->commit = (store_commit){
        .request.done = on_committed,
        .game = call->game,
        .revision = game->revision,
        .bytes = call->draft.history.data,
        .size = call->draft.history.size,
        .active_ms = game->active_ms,
        .moves = snapshot_version(game),
        .ended = snapshot_has_ended(game),
        .record = call->record,
        .record_player = renames && game->record_rank > 0 ? game->player : NULL,
    };
    store_queue_commit(call->games->db, &call->commit);
    return NULL;
}

/* ---- Apply ---- */

static void apply(pool_task *task)
{
    session_call *call = CONTAINER_OF(task, session_call, task);

    call->outcome =
        change_apply(&call->change, call->session->committed, clock_now_ms(), &call->draft);
}

static session_call *after_apply(session_call *call)
{
    /* A commit checks the revision. With nothing to commit, a load has to. */
    call->is_decided = call->outcome != OUTCOME_OK || call->draft.history.size == 0;
    if (!call->is_decided)
        return commit(call);
    return call->is_current ? finish(call, call->outcome) : load(call);
}

static void on_applied(pool_task *task)
{
    drive(after_apply(CONTAINER_OF(task, session_call, task)));
}

/* ---- Begin ---- */

static session_call *begin(session_call *call)
{
    const snapshot *game = call->session->committed;

    if (!game && !change_starts_game(&call->change))
        return load(call);
    if (is_read(call))
        return call->is_current ? finish(call, OUTCOME_OK) : load(call);

    if (change_is_heavy(&call->change, game))
        return hand_to_worker(call, apply, on_applied) ? NULL : finish(call, OUTCOME_BUSY);
    apply(&call->task);
    return after_apply(call);
}

/* Answers the call from the cache, or refuses it, and returns true; or else queues it. */
static bool answer_or_queue(shard *locked, session *owner, session_call *call)
{
    if (owner->committed)
        locked->hits++;
    else if (!change_starts_game(&call->change))
        locked->misses++;

    if (is_read(call) && call->is_current && owner->committed) {
        call->after = snapshot_retain(owner->committed);
        shard_settle(locked, owner);
        return true;
    }
    if (!is_read(call) && owner->waiting_changes == SESSION_WAITING_LIMIT) {
        call->outcome = OUTCOME_BUSY;
        return true;
    }
    call->session = owner;
    owner->waiting_changes += !is_read(call);
    LIST_APPEND(&owner->waiting, call, link);
    return false;
}

void sessions_submit(sessions *games, session_call *call)
{
    call->games = games;
    call->is_current = !games->is_shared || change_starts_game(&call->change);

    shard *locked = map_lock(&games->cache, &call->game);
    session *owner = shard_open(locked, &call->game);
    if (!owner)
        call->outcome = OUTCOME_BUSY;
    bool is_answered = !owner || answer_or_queue(locked, owner, call);
    session_call *first = is_answered || owner->is_busy ? NULL : pass_turn(locked, owner);
    shard_unlock(locked);

    if (is_answered)
        call->done(call);
    drive(first);
}

void session_call_clear(session_call *call)
{
    snapshot_release(call->before);
    snapshot_release(call->after);
    draft_clear(&call->draft);
}
