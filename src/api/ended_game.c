#include "api/ended_game.h"

#include "api/seal.h"
#include "base/container.h"

/* Roughly what a replay takes in memory, for the limit on replies in flight. */
enum {
    BYTES_PER_MOVE = 128,
    BYTES_PER_CELL = 16,
};

static void after_history(void *context)
{
    exchange *ex = context;

    if (ex->history.request.result == STORE_OK)
        ex->use->then(ex);
    else
        exchange_refuse_outcome(ex, outcome_of_store(ex->history.request.result));
}

static void on_history_loaded(store_request *request)
{
    exchange *ex = CONTAINER_OF(request, exchange, history.request);

    http_resume(ex->request, after_history, ex);
}

/* Moves are not cached, so they come from the store. */
static void load_history(exchange *ex)
{
    ex->history = (store_load){.request.done = on_history_loaded, .game = ex->audience.watch_id};
    store_queue_load(sessions_store(ex->service->games), &ex->history);
}

static void refuse_in_play(exchange *ex)
{
    problem found = {0};

    problem_set(&found, PROBLEM_GAME_IN_PROGRESS, NULL,
                "%s shows the mines, so the game has to end first.", ex->use->name);
    exchange_refuse(ex, &found);
}

static void after_game(exchange *ex)
{
    const snapshot *game = ex->call.after;
    size_t size = (size_t)snapshot_version(game) * BYTES_PER_MOVE +
                  (size_t)snapshot_cells(game) * BYTES_PER_CELL;

    if (seal_refuse(ex))
        return;
    if (game->kind != GAME_MINESWEEPER)
        exchange_refuse_outcome(ex, OUTCOME_WRONG_GAME);
    else if (!snapshot_has_ended(game))
        refuse_in_play(ex);
    else if (!http_reserve(ex->request, size))
        exchange_free(ex);
    else
        load_history(ex);
}

void ended_game_load(exchange *ex, const ended_game_use *use)
{
    ex->use = use;
    exchange_submit(ex, after_game);
}
