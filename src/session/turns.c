/* Calls on one game take turns, in the order in which they came. A read of the cache takes none. */
#include "session/internal.h"

#include "base/clock.h"

static bool is_read(const session_call *call)
{
    return call->change.kind == CHANGE_READ;
}

/* Lets one look at the store serve all the reads that are waiting. */
static void gather_reads(session *owner, session_call *leader)
{
    for (session_call *call = owner->waiting.first, *next; call; call = next) {
        next = call->turn.link.next;
        if (is_read(call)) {
            LIST_REMOVE(&owner->waiting, call, turn.link);
            call->turn.followers = leader->turn.followers;
            leader->turn.followers = call;
        }
    }
    owner->awaits_refresh = false;
}

/* Gives the turn to the call that has waited longest, if there is one. */
static session_call *pass_turn(shard *locked, session *owner)
{
    session_call *next = owner->waiting.first;

    if (next) {
        LIST_REMOVE(&owner->waiting, next, turn.link);
        if (is_read(next))
            gather_reads(owner, next);
        else
            owner->waiting_changes--;
    }
    owner->is_busy = next != NULL;
    shard_settle(locked, owner);
    return next;
}

session_call *turn_end(session_call *call)
{
    shard *locked = map_lock(&call->turn.games->cache, &call->game);
    session *owner = call->turn.session;

    for (session_call *each = call; each; each = each->turn.followers) {
        each->outcome = call->outcome;
        each->after = snapshot_retain(owner->committed);
    }
    if (call->outcome == OUTCOME_UNKNOWN_GAME || owner->is_removed) {
        session_dismiss_watchers(owner);
        shard_set_game(locked, owner, NULL);
        owner->is_removed = false;
    }
    session_call *next = pass_turn(locked, owner);
    shard_unlock(locked);

    for (session_call *follower; call; call = follower) {
        follower = call->turn.followers;
        call->done(call);
    }
    return next;
}

/* Answers the call from the cache, or refuses it, and returns true; or else queues it. */
static bool answer_or_queue(shard *locked, session *owner, session_call *call)
{
    if (owner->committed)
        locked->hits++;
    else if (!change_starts_game(&call->change))
        locked->misses++;

    if (is_read(call) && call->turn.is_current && owner->committed && !owner->is_removed &&
        !(owner->committed->attempt.exists &&
          snapshot_is_overdue(owner->committed, clock_now_ms()))) {
        call->outcome = OUTCOME_OK;
        call->after = snapshot_retain(owner->committed);
        shard_settle(locked, owner);
        return true;
    }
    if (!is_read(call) && owner->waiting_changes == SESSION_WAITING_LIMIT) {
        call->outcome = OUTCOME_BUSY;
        return true;
    }
    call->turn.session = owner;
    owner->waiting_changes += !is_read(call);
    LIST_APPEND(&owner->waiting, call, turn.link);
    return false;
}

void sessions_submit(sessions *games, session_call *call)
{
    call->change.max_speed = games->options.max_record_speed;
    call->turn = (call_turn){
        .games = games,
        .is_current = !games->is_shared || change_starts_game(&call->change),
    };

    shard *locked = map_lock(&games->cache, &call->game);
    session *owner = shard_open(locked, &call->game);
    if (!owner)
        call->outcome = OUTCOME_BUSY;
    bool is_answered = !owner || answer_or_queue(locked, owner, call);
    session_call *first = is_answered || owner->is_busy ? NULL : pass_turn(locked, owner);
    shard_unlock(locked);

    if (is_answered)
        call->done(call);
    call_drive(first);
}

void sessions_prefetch(sessions *games, const id *game, int step)
{
    shard *locked = map_lock(&games->cache, game);

    shard_prefetch(locked, game, step);
    shard_unlock(locked);
}

void session_call_clear(session_call *call)
{
    snapshot_release(call->before);
    snapshot_release(call->after);
    call->before = call->after = NULL;
    draft_clear(&call->draft);
}
