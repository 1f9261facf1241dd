/* Unranks the games that were in play when the clock was set back, so that none sets a record. */
#include "session/internal.h"

#include "base/container.h"

#include <semaphore.h>
#include <stdlib.h>

enum {
    CALLS_AT_ONCE = 64
};

typedef struct unranking {
    session_call call;
    sem_t *finished;
} unranking;

static void on_done(session_call *call)
{
    (void)sem_post(CONTAINER_OF(call, unranking, call)->finished); /* it cannot overflow */
}

static bool unrank_some(sessions *games, const id *mistimed, size_t count, unranking *calls)
{
    bool is_stored = true;
    sem_t finished;

    (void)sem_init(&finished, 0, 0); /* fails only for a count that is too large */
    for (size_t i = 0; i < count; i++) {
        calls[i] = (unranking){
            .call = {.game = mistimed[i], .change.kind = CHANGE_UNRANK, .done = on_done},
            .finished = &finished,
        };
        sessions_submit(games, &calls[i].call);
    }
    for (size_t waiting = count; waiting > 0;)
        waiting -= sem_wait(&finished) == 0;
    for (size_t i = 0; i < count; i++) {
        is_stored &= calls[i].call.outcome != OUTCOME_UNAVAILABLE;
        session_call_clear(&calls[i].call);
    }
    (void)sem_destroy(&finished);
    return is_stored;
}

bool sessions_unrank_mistimed(sessions *games, failure *why)
{
    buffer taken = store_take_mistimed(games->db);
    const id *mistimed = (const id *)taken.data;
    size_t count = taken.size / sizeof *mistimed;
    unranking *calls = count > 0 ? calloc(CALLS_AT_ONCE, sizeof *calls) : NULL;
    bool is_stored = !taken.failed && (calls || count == 0);

    for (size_t at = 0; is_stored && at < count; at += CALLS_AT_ONCE)
        is_stored = unrank_some(games, mistimed + at,
                                count - at < CALLS_AT_ONCE ? count - at : CALLS_AT_ONCE, calls);
    free(calls);
    buffer_free(&taken);
    return is_stored || failure_set(why, "the clock is behind, and the games cannot be unranked");
}
