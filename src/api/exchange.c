#include "api/exchange.h"

#include "api/query.h"
#include "api/reply/outcome_problem.h"
#include "api/seal.h"
#include "base/clock.h"
#include "base/container.h"
#include "base/spares.h"

#include <stdlib.h>

/* What counts as one more request against a client's rate. */
enum {
    CELLS_PER_CHARGE = 4096,
    MOVES_PER_CHARGE = 50,
    GAMES_PER_CHARGE = 10,
    WORK_US_PER_CHARGE = 2500, /* at the default rate, a client can keep half a worker busy */
};

exchange *exchange_new(const api *service, http_request *request)
{
    exchange *ex = spares_take(sizeof *ex);

    if (ex)
        *ex = (exchange){.service = service, .request = request};
    return ex;
}

void exchange_free(exchange *ex)
{
    if (ex->call.change.moves != &ex->move)
        free(ex->call.change.moves);
    ms_layout_free(ex->call.change.layout);
    session_call_clear(&ex->call);
    buffer_free(&ex->history.bytes);
    query_free(ex->query);
    free(ex->caller);
    spares_give(ex, sizeof *ex);
}

bool exchange_identify(exchange *ex, const arguments *given, problem *found)
{
    field which = arguments_have(given, FIELD_GAME_ID) ? FIELD_GAME_ID : FIELD_WATCH_ID;

    return arguments_require_one(given, FIELD_GAME_ID, FIELD_WATCH_ID, found) &&
           exchange_identify_by(ex, which, given, found);
}

bool exchange_identify_by(exchange *ex, field which, const arguments *given, problem *found)
{
    audience *reader = &ex->audience;
    span text = given->values[which].text;

    ex->id_field = which;
    reader->is_player = which != FIELD_WATCH_ID;
    if (!id_parse(text.text, text.length, reader->is_player ? &reader->game_id : &reader->watch_id))
        return problem_set(found, PROBLEM_UNKNOWN_GAME, field_name(which),
                           "%s is not a UUID. Send it as /start gave it.", field_name(which));
    if (reader->is_player)
        reader->watch_id = id_public(&reader->game_id);
    return true;
}

void exchange_renew_call(exchange *ex)
{
    session_call_clear(&ex->call);
    ex->call = (session_call){.change = ex->call.change};
}

/* Nothing tells the two ids apart, so one that was no gameId is tried as a watchId. */
static void try_as_watch_id(exchange *ex)
{
    ex->audience.is_player = false;
    ex->audience.watch_id = ex->audience.game_id;
    exchange_renew_call(ex);
    exchange_submit(ex, ex->then);
}

/*
 * A board's size is known only now. Reads that waited for the store together would all be written
 * before any was paid for, so false means that this one is to be refused.
 */
static bool charge_for_game(exchange *ex)
{
    int cells = ex->call.after && !ex->is_stream ? snapshot_cells(ex->call.after) : 0;

    if (cells < CELLS_PER_CHARGE || change_starts_game(&ex->call.change))
        return true;
    if (ex->call.change.kind == CHANGE_READ && http_is_overdrawn(ex->request))
        return false;
    http_charge_afterwards(ex->request, cells / CELLS_PER_CHARGE);
    return true;
}

static void after_call(void *context)
{
    exchange *ex = context;

    exchange_charge_work(ex, &ex->call.task);
    if (!charge_for_game(ex))
        exchange_refuse_overdrawn(ex);
    else if (ex->call.outcome == OUTCOME_OK && ex->call.after && ex->call.after->attempt.exists)
        seal_check(ex);
    else if (ex->call.outcome == OUTCOME_OK || ex->takes_any_outcome)
        ex->then(ex);
    else if (ex->call.outcome == OUTCOME_UNKNOWN_GAME && ex->id_field == FIELD_FROM &&
             ex->audience.is_player)
        try_as_watch_id(ex);
    else
        exchange_refuse_outcome(ex, ex->call.outcome);
}

static void on_call_done(session_call *call)
{
    exchange *ex = CONTAINER_OF(call, exchange, call);

    http_resume(ex->request, after_call, ex);
}

/* A game is seldom in the CPU's cache. While it is on its way there, other requests have a turn. */
static void approach_game(void *context)
{
    exchange *ex = context;

    if (ex->prefetch_step < SESSION_PREFETCH_STEPS && http_yield(ex->request, approach_game, ex))
        sessions_prefetch(ex->service->games, &ex->call.game, ex->prefetch_step++);
    else
        sessions_submit(ex->service->games, &ex->call);
}

void exchange_submit(exchange *ex, exchange_step *then)
{
    ex->then = then;
    ex->call.game = ex->audience.watch_id;
    ex->call.task.owner = exchange_pool_owner(ex);
    ex->call.done = on_call_done;
    approach_game(ex);
}

bool exchange_charge_board(exchange *ex, int cells)
{
    return cells < CELLS_PER_CHARGE || http_charge(ex->request, cells / CELLS_PER_CHARGE);
}

void exchange_charge_moves(exchange *ex, int moves)
{
    http_charge_afterwards(ex->request, moves / MOVES_PER_CHARGE);
}

void exchange_charge_games(exchange *ex, int games)
{
    http_charge_afterwards(ex->request, games / GAMES_PER_CHARGE);
}

pool_owner exchange_pool_owner(const exchange *ex)
{
    return (pool_owner){http_client(ex->request), http_is_limited(ex->request)};
}

void exchange_charge_work(exchange *ex, const pool_task *task)
{
    if (task->spent_us >= WORK_US_PER_CHARGE)
        http_charge_afterwards(ex->request, (int)(task->spent_us / WORK_US_PER_CHARGE));
}

void exchange_reply(exchange *ex, const char *content_type, buffer *body)
{
    http_reply(ex->request, 200, content_type, body);
    exchange_free(ex);
}

void exchange_reply_json(exchange *ex, buffer *body)
{
    buffer_add_char(body, '\n'); /* for the prompt that follows curl's output */
    exchange_reply(ex, JSON_TYPE, body);
}

void exchange_reply_nothing(exchange *ex)
{
    http_reply(ex->request, 204, NULL, NULL);
    exchange_free(ex);
}

const char *exchange_content_type(const exchange *ex)
{
    return ex->wants_text ? TEXT_TYPE : JSON_TYPE;
}

void exchange_write_state(const exchange *ex, buffer *body)
{
    scene shown = {
        .audience = &ex->audience,
        .game = ex->call.after,
        .now_ms = clock_now_ms(),
        .change = ex->call.change.kind,
        .proof = ex->call.draft.proof,
        .applied = ex->is_batch ? ex->call.draft.move_index : 0,
        .changed_from = ex->wants_changes ? ex->call.before : NULL,
    };

    if (ex->wants_text) {
        render_state_text(body, &shown);
    } else {
        render_state(body, &shown);
        buffer_add_char(body, '\n');
    }
}

void exchange_reply_state(exchange *ex)
{
    buffer body = {0};

    exchange_write_state(ex, &body);
    exchange_reply(ex, exchange_content_type(ex), &body);
}

void exchange_refuse(exchange *ex, const problem *found)
{
    http_clear_headers(ex->request);
    problem_send(found, ex->request, ex->audience.language);
    exchange_free(ex);
}

void exchange_refuse_outcome(exchange *ex, outcome result)
{
    problem found = {0};

    outcome_problem_describe(result, &ex->call, field_name(ex->id_field), &found);
    if (ex->is_batch && found.code == PROBLEM_INVALID_REQUEST)
        problem_place_in_list(&found, "moves", (size_t)ex->call.draft.move_index);
    exchange_refuse(ex, &found);
}

void exchange_refuse_error(exchange *ex, ms_error error)
{
    ex->call.draft.error = error;
    exchange_refuse_outcome(ex, OUTCOME_REFUSED);
}

void exchange_refuse_overdrawn(exchange *ex)
{
    http_refuse_overdrawn(ex->request);
    exchange_free(ex);
}
