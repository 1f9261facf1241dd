#include "api/seal.h"

#include "base/clock.h"
#include "base/container.h"
#include "game/sight.h"
#include "tables/challenges.h"

#include <stdlib.h>

typedef struct race_lookup {
    store_task task;
    exchange *ex;
    int64_t closed_early_ms;
} race_lookup;

bool seal_refuse(exchange *ex)
{
    const game_attempt *attempt = &ex->call.after->attempt;
    int64_t now_ms = clock_now_ms();
    problem found = {0};

    if (!sight_is_sealed(attempt, (viewpoint){now_ms, ex->audience.closed_early_ms}))
        return false;
    if (now_ms < attempt->closes_ms) {
        problem_set(&found, PROBLEM_SEALED, field_name(ex->id_field),
                    "This is an attempt at a challenge, and is sealed until that closes.");
    } else {
        problem_set(&found, PROBLEM_SEALED, field_name(ex->id_field),
                    "The challenge has only just closed. Wait for Retry-After seconds.");
        problem_retry_after(&found, sight_seal_ends_ms(attempt) - now_ms);
    }
    exchange_refuse(ex, &found);
    return true;
}

static void go_on(exchange *ex)
{
    if (ex->audience.is_player || ex->is_admins_route || !seal_refuse(ex))
        ex->then(ex);
}

static void look_up(store_task *task, sql *db)
{
    race_lookup *asked = CONTAINER_OF(task, race_lookup, task);
    const game_attempt *attempt = &asked->ex->call.after->attempt;

    asked->closed_early_ms =
        challenges_closed_early_ms(db, &attempt->challenge, attempt->closes_ms);
}

/* If the store has failed, the race counts as open: the move that led here is stored by now. */
static void after_lookup(void *context)
{
    race_lookup *asked = context;
    exchange *ex = asked->ex;

    ex->audience.closed_early_ms = asked->closed_early_ms;
    free(asked);
    go_on(ex);
}

static void on_looked_up(store_request *request)
{
    race_lookup *asked = CONTAINER_OF(request, race_lookup, task.request);

    http_resume(asked->ex->request, after_lookup, asked);
}

void seal_check(exchange *ex)
{
    race_lookup *asked = sight_depends_on_race(ex->call.after) ? malloc(sizeof *asked) : NULL;

    ex->audience.closed_early_ms = 0;
    if (!asked) {
        go_on(ex);
        return;
    }
    *asked = (race_lookup){
        .task = {.request = {.done = on_looked_up, .client = http_client(ex->request)},
                 .run = look_up},
        .ex = ex,
    };
    store_queue_task(sessions_store(ex->service->games), &asked->task);
}
