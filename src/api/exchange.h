/*
 * One request on its way to its reply. Exactly one of the functions that reply or refuse is called
 * on it, on its event loop, and frees it.
 */
#ifndef API_EXCHANGE_H
#define API_EXCHANGE_H

#include "api/api.h"
#include "api/reply/render.h"
#include "api/request/arguments.h"
#include "base/token.h"
#include "tables/accounts.h"

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"

typedef struct exchange exchange;

/* The account whose token came with the request, as it stood then. */
typedef struct api_caller {
    account account;
    token token;
} api_caller;

/* Replies to an exchange whose session call has succeeded. */
typedef void exchange_step(exchange *ex);

struct exchange {
    const api *service;
    http_request *request;
    api_caller *caller; /* or NULL; freed with the exchange */
    audience audience;
    field id_field; /* the one that named the game */
    bool is_admins_route;
    bool wants_text;
    bool wants_changes;

    /* Each of these is one route's. */
    bool is_stream; /* which pays for each board that it sends, and not on opening */
    bool is_batch;
    bool takes_any_outcome; /* its step follows even a call that fails */
    bool wants_proof;       /* of the cell of `move` */
    int replay_format;
    ms_size position_size;

    session_call call;
    ms_move move; /* spares a single move an allocation */
    int prefetch_step;
    exchange_step *then;
    const struct ended_game_use *use;
    store_load history;
    struct query *query; /* or NULL; freed with the exchange */
};

/* NULL when out of memory. */
exchange *exchange_new(const api *service, http_request *request);

/* For when the reply has been given through http.h directly. */
void exchange_free(exchange *ex);

/* Takes the game that gameId, or else watchId, names. */
bool exchange_identify(exchange *ex, const arguments *given, problem *found);

/* Takes the game that this field names. FIELD_FROM may hold either of its ids. */
bool exchange_identify_by(exchange *ex, field which, const arguments *given, problem *found);

/* Makes the call ready to be submitted again, with its `change` as it is. */
void exchange_renew_call(exchange *ex);

/* Reads the game, or makes `call.change` to it; then goes on with `then`, or else refuses. */
void exchange_submit(exchange *ex, exchange_step *then);

/* Counts a request about a board of so many cells as several. False if that refused it. */
bool exchange_charge_board(exchange *ex, int cells);

/* These count many moves made at once, or many games read, as several requests. */
void exchange_charge_moves(exchange *ex, int moves);
void exchange_charge_games(exchange *ex, int games);

/* The client, as the workers know it. */
pool_owner exchange_pool_owner(const exchange *ex);

/* Counts a worker's CPU time against the client. */
void exchange_charge_work(exchange *ex, const pool_task *task);

/* These two take the body's memory. */
void exchange_reply(exchange *ex, const char *content_type, buffer *body);
void exchange_reply_json(exchange *ex, buffer *body);

/* Replies 204. */
void exchange_reply_nothing(exchange *ex);

/* JSON, or text if that was asked for. */
const char *exchange_content_type(const exchange *ex);

/* The state that the session call left, as it was asked for. It may be written on any thread. */
void exchange_write_state(const exchange *ex, buffer *body);
void exchange_reply_state(exchange *ex);

void exchange_refuse(exchange *ex, const problem *found);

/* Refuses for a reason that the sessions, or else the rules, might give. */
void exchange_refuse_outcome(exchange *ex, outcome result);
void exchange_refuse_error(exchange *ex, ms_error error);

/* Refuses a request of which http_is_overdrawn() was true. */
void exchange_refuse_overdrawn(exchange *ex);

#endif
