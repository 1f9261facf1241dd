#include "api/routes/table.h"

#include "api/listing.h"
#include "base/container.h"

#define GAME(path) "/api/game" path

#define CELL (WITH(GAME_ID) | WITH(ROW) | WITH(COL))
#define EITHER_ID (WITH(GAME_ID) | WITH(WATCH_ID))
#define POSITION (WITH(BOARD) | WITH(MINE_TOTAL) | WITH(ROW) | WITH(COL))
#define MOVE_OPTIONS (WITH(VERSION) | WITH(VIEW) | WITH(FORMAT))
#define SETUP                                                                                      \
    (WITH(GAME) | WITH(DIFFICULTY) | WITH(ROWS) | WITH(COLS) | WITH(MINES) | WITH(LAYOUT) |        \
     WITH(SEED) | WITH(FIRST_DIG) | WITH(NO_GUESS) | WITH(PLAYER) | WITH(RANKED))
#define CATEGORY (WITH(DIFFICULTY) | WITH(NO_GUESS))
#define EITHER_ACCOUNT (WITH(ACCOUNT_ID) | WITH(NAME))
#define LEADERBOARD                                                                                \
    (CATEGORY | WITH(PERIOD) | WITH(DATE) | WITH(BOTS) | WITH(VERIFIED) | WITH(AROUND))

#define CHALLENGE_SETTINGS                                                                         \
    (CATEGORY | WITH(ROWS) | WITH(COLS) | WITH(MINES) | WITH(BOARDS) | WITH(DEAL) | WITH(RACE) |   \
     WITH(SECONDS) | WITH(TITLE))

#define ROUTE(verb, where, handler)                                                                \
    .http = {.method = HTTP_##verb, .path = (where)}, .handle = (handler)
#define FOR_ACCOUNTS(verb, path, handler, who)                                                     \
    ROUTE(verb, GAME(path), handler), .access = ACCESS_##who, .needs_accounts = true
#define PROBE(where, handler) ROUTE(GET, where, handler), .http.is_probe = true

const api_route api_routes[] = {
    {ROUTE(POST, GAME("/dig"), handle_dig), .fields = {.needs = CELL, .takes = MOVE_OPTIONS}},
    {ROUTE(POST, GAME("/flag"), handle_flag),
     .fields = {.needs = CELL, .takes = WITH(MARK) | MOVE_OPTIONS}},
    {ROUTE(POST, GAME("/chord"), handle_chord), .fields = {.needs = CELL, .takes = MOVE_OPTIONS}},
    {ROUTE(GET, GAME("/state"), handle_state), .fields = {.takes = EITHER_ID | WITH(FORMAT)}},
    {ROUTE(POST, GAME("/start"), handle_start), .access = ACCESS_ACCOUNT_IF_SENT,
     .fields = {.takes = SETUP | WITH(FROM) | WITH(AT_VERSION) | WITH(CHALLENGE_ID) |
                         WITH(BOARD_NUMBER) | WITH(FORMAT)}},
    {ROUTE(POST, GAME("/hint"), handle_hint),
     .fields = {.needs = WITH(GAME_ID), .takes = WITH(EXPLAIN) | MOVE_OPTIONS}},
    {ROUTE(POST, GAME("/resign"), handle_resign),
     .fields = {.needs = WITH(GAME_ID), .takes = MOVE_OPTIONS}},
    {ROUTE(POST, GAME("/moves"), handle_moves), .unpack = unpack_moves,
     .fields = {.needs = WITH(GAME_ID) | WITH(MOVES), .takes = MOVE_OPTIONS}},
    {ROUTE(POST, GAME("/guess"), handle_guess), .fields = {.needs = WITH(GAME_ID) | WITH(GUESS),
                                                           .takes = WITH(VERSION),
                                                           .ignores_unknown = true}},
    {ROUTE(POST, GAME("/player"), handle_player),
     .fields = {.needs = WITH(GAME_ID) | WITH(PLAYER), .takes = WITH(FORMAT)}},
    {ROUTE(POST, GAME("/pause"), handle_pause),
     .fields = {.needs = WITH(GAME_ID), .takes = WITH(VERSION) | WITH(FORMAT)}},
    {ROUTE(POST, GAME("/import"), handle_import), .fields = {.takes = WITH(PLAYER) | WITH(FORMAT)},
     .access = ACCESS_ACCOUNT_IF_SENT, .has_raw_body = true, .unpack = unpack_import},
    {ROUTE(POST, GAME("/analyze"), handle_analyze),
     .fields = {.takes = WITH(GAME_ID) | POSITION | WITH(FORMAT)}, .ignores_accept = true},
    {ROUTE(GET, GAME("/events"), handle_events), .fields = {.takes = EITHER_ID}},
    {ROUTE(GET, GAME("/replay"), handle_replay),
     .fields = {.takes = EITHER_ID | WITH(REPLAY_FORMAT)}},
    {ROUTE(GET, GAME("/review"), handle_review), .fields = {.takes = EITHER_ID | WITH(FORMAT)}},
    {ROUTE(GET, GAME("/difficulties"), handle_difficulties), .fields = {.takes = WITH(FORMAT)},
     .ignores_accept = true},
    {ROUTE(GET, GAME("/records"), handle_records),
     .fields = {.takes = CATEGORY | WITH(PLAYER) | WITH(MAX_HINTS) | LIST_FIELDS}},
    {ROUTE(DELETE, GAME("/records"), handle_remove_records),
     .fields = {.takes = WITH(WATCH_ID) | WITH(PLAYER) | WITH(SINCE) | WITH(DIFFICULTY)},
     .access = ACCESS_ADMIN},
    {ROUTE(GET, GAME("/features"), handle_features)},

    {FOR_ACCOUNTS(POST, "/accounts", handle_new_account, OPEN),
     .fields = {.takes = WITH(NAME) | WITH(BOT)}},
    {FOR_ACCOUNTS(GET, "/account", handle_account, ACCOUNT_IF_SENT),
     .fields = {.takes = EITHER_ACCOUNT}},
    {FOR_ACCOUNTS(POST, "/account", handle_rename_account, ACCOUNT),
     .fields = {.needs = WITH(NAME)}},
    {FOR_ACCOUNTS(DELETE, "/account", handle_erase_account, ACCOUNT_IF_SENT),
     .fields = {.takes = WITH(ACCOUNT_ID)}},
    {FOR_ACCOUNTS(POST, "/account/token", handle_new_token, ACCOUNT_IF_SENT),
     .fields = {.takes = WITH(ACCOUNT_ID)}},
    {FOR_ACCOUNTS(GET, "/account/cookie", handle_cookie, OPEN)},
    {FOR_ACCOUNTS(POST, "/account/cookie", handle_set_cookie, ACCOUNT)},
    {FOR_ACCOUNTS(DELETE, "/account/cookie", handle_clear_cookie, OPEN)},
    {FOR_ACCOUNTS(GET, "/games", handle_games, ACCOUNT_IF_SENT),
     .fields = {.takes =
                    WITH(ACCOUNT_ID) | WITH(STATUS) | WITH(CHALLENGE_ID) | CATEGORY | LIST_FIELDS}},
    {FOR_ACCOUNTS(GET, "/leaderboard", handle_leaderboard, ACCOUNT_IF_SENT),
     .fields = {.takes = LEADERBOARD | LIST_FIELDS}},
    {FOR_ACCOUNTS(POST, "/moderate", handle_moderate, ADMIN),
     .fields = {.takes = EITHER_ACCOUNT | WITH(STANDING) | WITH(CLEAR_NAME)}},
    {ROUTE(DELETE, GAME("/games"), handle_remove_game), .fields = {.needs = WITH(WATCH_ID)},
     .access = ACCESS_ADMIN},

    {FOR_ACCOUNTS(POST, "/challenges", handle_new_challenge, ACCOUNT),
     .fields = {.takes = CHALLENGE_SETTINGS | WITH(AFTER) | LIST_FIELDS}},
    {FOR_ACCOUNTS(GET, "/challenges", handle_challenges, ACCOUNT),
     .fields = {.takes = LIST_FIELDS}},
    {FOR_ACCOUNTS(GET, "/challenge", handle_challenge, ACCOUNT_IF_SENT),
     .fields = {.needs = WITH(CHALLENGE_ID), .takes = WITH(AROUND) | WITH(VERIFIED) | LIST_FIELDS}},
    {FOR_ACCOUNTS(DELETE, "/challenge", handle_delete_challenge, ACCOUNT_IF_SENT),
     .fields = {.needs = WITH(CHALLENGE_ID)}},
    {FOR_ACCOUNTS(POST, "/challenge/join", handle_join, ACCOUNT),
     .fields = {.needs = WITH(CHALLENGE_ID), .takes = LIST_FIELDS}},
    {FOR_ACCOUNTS(POST, "/challenge/start", handle_start_race, ACCOUNT),
     .fields = {.needs = WITH(CHALLENGE_ID), .takes = LIST_FIELDS}},
    {FOR_ACCOUNTS(DELETE, "/challenge/entrant", handle_remove_entrant, ACCOUNT_IF_SENT),
     .fields = {.needs = WITH(CHALLENGE_ID) | WITH(ACCOUNT_ID)}},
    {FOR_ACCOUNTS(GET, "/challenge/events", handle_race_events, OPEN),
     .fields = {.needs = WITH(CHALLENGE_ID)}},

    {ROUTE(GET, "/", handle_page), .reads_no_fields = true},
    {ROUTE(GET, "/openapi.yaml", handle_openapi)},
    {ROUTE(GET, "/metrics", handle_metrics), .access = ACCESS_ADMIN_IF_SET},
    {PROBE("/healthz", handle_health)},
    {PROBE("/readyz", handle_readiness)},
};

const size_t api_route_count = COUNT_OF(api_routes);

_Static_assert(COUNT_OF(api_routes) <= API_MAX_ROUTES, "the HTTP layer is told of every route");
