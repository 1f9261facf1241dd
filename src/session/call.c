/*
 * The path of a move. A call that has its game's turn (see turns.c) goes through these steps:
 *
 *     BEGIN -> [LOAD -> LOADED -> DECODED -> BEGIN] -> APPLIED -> [QUEUED] -> COMMITTED -> END
 *
 * Whoever first finds an attempt in play after its close resigns it, and then begins again.
 *
 * Each step returns the next. One that hands the call to the store or a worker names the step at
 * which it will resume, and returns WAIT. No mutex is held from one step to the next.
 */
#include "session/internal.h"

#include "base/clock.h"
#include "base/container.h"
#include "base/log.h"
#include "game/history.h"
#include "session/races.h"
#include "session/result.h"

enum {
    /* Each lost race means that another replica made progress, so few calls get near this. */
    MAX_CONFLICTS = 64,
};

typedef enum step {
    BEGIN,
    LOAD,
    LOADED,
    DECODED,
    APPLIED,
    QUEUED,
    COMMITTED,
    END,
    WAIT, /* another thread may have the call already, so it must not be touched */
} step;

static void resume(session_call *call, step next);

static void on_stored(store_request *request)
{
    session_call *call = CONTAINER_OF(request, session_call, turn.request);

    resume(call, call->turn.resume_at);
}

static void on_worked(pool_task *task)
{
    session_call *call = CONTAINER_OF(task, session_call, task);

    resume(call, call->turn.resume_at);
}

static step end_with(session_call *call, outcome result)
{
    call->outcome = result;
    return END;
}

/* Does `work` here if it is light, and otherwise on a worker; then goes on with `next`. */
static step work_out(session_call *call, void (*work)(pool_task *), bool is_heavy, step next)
{
    if (!is_heavy) {
        work(&call->task);
        return next;
    }
    call->task.work = work;
    call->task.done = on_worked;
    call->turn.resume_at = next;
    return pool_submit(call->turn.games->workers, &call->task) ? WAIT
                                                               : end_with(call, OUTCOME_BUSY);
}

/* Makes `game`, whose reference this takes over, the one that reads and watchers see. */
static void install(session_call *call, snapshot *game)
{
    shard *locked = map_lock(&call->turn.games->cache, &call->game);

    shard_set_game(locked, call->turn.session, game);
    session_publish(call->turn.session);
    shard_unlock(locked);
}

/* For when the cached game can no longer be trusted: its next use loads it. */
static step forget_and_end(session_call *call, outcome result)
{
    install(call, NULL);
    return end_with(call, result);
}

/* ---- The steps, in order ---- */

static void apply(pool_task *task)
{
    session_call *call = CONTAINER_OF(task, session_call, task);
    const snapshot *game = call->turn.session->committed;
    int64_t now_ms = clock_now_ms();

    if (task->is_late) {
        call->outcome = OUTCOME_BUSY;
        return;
    }
    call->turn.is_closing = game && snapshot_is_overdue(game, now_ms);
    call->outcome =
        change_apply(call->turn.is_closing ? &(change){.kind = CHANGE_CLOSE} : &call->change, game,
                     now_ms, &call->draft);
}

static step begin(session_call *call)
{
    const snapshot *game = call->turn.session->committed;

    /* A start has no game to begin from: if the store has one by its id, the commit says so. */
    if (game && change_starts_game(&call->change))
        return end_with(call, OUTCOME_BUSY);
    if (!game && !change_starts_game(&call->change))
        return LOAD;
    if (call->change.kind == CHANGE_READ && !snapshot_is_overdue(game, clock_now_ms()))
        return call->turn.is_current ? end_with(call, OUTCOME_OK) : LOAD;
    return work_out(call, apply, change_is_heavy(&call->change, game), APPLIED);
}

static step load(session_call *call)
{
    const snapshot *cached = call->turn.session->committed;

    call->turn.load = (store_load){
        .request.done = on_stored,
        .game = call->game,
        .revision = cached ? cached->revision : 0,
    };
    call->turn.resume_at = LOADED;
    store_queue_load(call->turn.games->db, &call->turn.load);
    return WAIT;
}

static void decode(pool_task *task)
{
    session_call *call = CONTAINER_OF(task, session_call, task);
    buffer *history = &call->turn.load.bytes;

    draft_clear(&call->draft);
    call->draft.error = history_read(history->data, history->size, &call->draft.game, NULL);
    buffer_free(history);
}

static step loaded(session_call *call)
{
    store_result result = call->turn.request.result;
    buffer *history = &call->turn.load.bytes;
    step next;

    call->turn.is_current = true;
    if (result == STORE_OK)
        next = work_out(call, decode, history_is_heavy(history->data, history->size), DECODED);
    else if (result == STORE_UNCHANGED)
        next = call->turn.is_decided ? END : BEGIN;
    else if (result == STORE_NOT_FOUND)
        next = forget_and_end(call, OUTCOME_UNKNOWN_GAME);
    else
        next = end_with(call, outcome_of_store(result));
    if (next != WAIT)
        buffer_free(history);
    return next;
}

static step decoded(session_call *call)
{
    snapshot *game = call->draft.game;

    if (call->draft.error == MS_ERR_MEMORY)
        return end_with(call, OUTCOME_BUSY);
    if (!game) {
        char watch_id[ID_TEXT_LENGTH + 1];

        id_format(&call->game, watch_id);
        log_event(LOG_LEVEL_ERROR, "a stored game cannot be read", LOG_TEXT("watchId", watch_id));
        return forget_and_end(call, OUTCOME_DAMAGED);
    }
    game->revision = call->turn.load.revision;
    game->record_rank = call->turn.load.record_rank;
    call->draft.game = NULL;
    install(call, game);
    return BEGIN;
}

/* All but its bytes and its `also`. */
static store_commit commit_of(const session_call *call, const snapshot *game)
{
    return (store_commit){
        .request = {.done = on_stored, .client = call->task.owner.client},
        .game = call->game,
        .revision = game->revision,
        .active_ms = game->active_ms,
        .moves = snapshot_version(game),
        .ended = snapshot_has_ended(game),
    };
}

static step commit_draft(session_call *call)
{
    store_commit *commit = &call->turn.commit;

    *commit = commit_of(call, call->draft.game);
    commit->bytes = call->draft.history.data;
    commit->size = call->draft.history.size;
    commit->also = result_is_due(call) ? result_write : NULL;
    commit->hits_mine = commit->also && result_hits_mine(call);
    call->turn.resume_at = COMMITTED;
    store_queue_commit(call->turn.games->db, commit);
    return WAIT;
}

static step applied(session_call *call)
{
    store *db = call->turn.games->db;

    /* A commit checks the revision. With nothing to commit, a load has to. */
    call->turn.is_decided = call->outcome != OUTCOME_OK || call->draft.history.size == 0;
    if (call->turn.is_decided)
        return call->turn.is_current ? END : LOAD;
    if (!store_is_shared(db) || !result_misses_mine(call))
        return commit_draft(call);

    /* An empty commit waits wherever a loss would, or only a mine would get a late reply. */
    call->turn.commit = commit_of(call, call->turn.session->committed);
    call->turn.resume_at = QUEUED;
    store_queue_commit(db, &call->turn.commit);
    return WAIT;
}

/* A failure is handled as that of the real commit would be. */
static step queued(session_call *call)
{
    return call->turn.request.result == STORE_OK ? commit_draft(call) : COMMITTED;
}

static step committed(session_call *call)
{
    store_result result = call->turn.request.result;
    snapshot *game = call->draft.game;

    if (result == STORE_CONFLICT) {
        bool may_retry =
            !change_starts_game(&call->change) && ++call->turn.conflicts < MAX_CONFLICTS;

        return may_retry ? LOAD : end_with(call, OUTCOME_BUSY);
    }
    if (result == STORE_DECLINED)
        return END; /* with the outcome that result_write() gave */
    if (result != STORE_OK)
        return forget_and_end(call, outcome_of_store(result));

    game->revision++;
    call->draft.game = NULL;
    sessions_count_change(call->turn.games, call->turn.session->committed, game);
    if (game->attempt.is_race && call->turn.commit.also)
        races_announce(call->turn.games, &game->attempt.challenge);
    if (!call->turn.is_closing)
        call->before = snapshot_retain(call->turn.session->committed);
    install(call, game);
    call->turn.is_current = true;
    return call->turn.is_closing ? BEGIN : end_with(call, OUTCOME_OK);
}

static step (*const steps[])(session_call *call) = {
    [BEGIN] = begin,     [LOAD] = load,     [LOADED] = loaded,       [DECODED] = decoded,
    [APPLIED] = applied, [QUEUED] = queued, [COMMITTED] = committed,
};

/* A game's queue drains in this loop, and not by recursion. */
static void resume(session_call *call, step next)
{
    for (; call; call = turn_end(call), next = BEGIN) {
        while (next < END)
            next = steps[next](call);
        if (next == WAIT)
            return;
    }
}

void call_drive(session_call *call)
{
    resume(call, BEGIN);
}
