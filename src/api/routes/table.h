/* The table of routes, and their handlers. */
#ifndef API_ROUTES_TABLE_H
#define API_ROUTES_TABLE_H

#include "api/exchange.h"

/*
 * Gets a request whose fields have passed its route's rules; they last only until it returns. It
 * either sees to the reply and returns true, or fills `found` and returns false.
 */
typedef bool api_handler(exchange *ex, const arguments *given, problem *found);

/*
 * Goes before the handler, to do the part of its work that grows with the body: it turns that into
 * the exchange's `call.change`, or fills `found`. It may be on a worker, so it does nothing else.
 */
typedef void api_unpacker(exchange *ex, const arguments *given, span body, problem *found);

typedef enum route_access {
    ACCESS_OPEN,
    ACCESS_ADMIN,
    ACCESS_ADMIN_IF_SET, /* open on a server that has no admin token */
    ACCESS_ACCOUNT,
    ACCESS_ACCOUNT_IF_SENT, /* open, but an account's token is looked up, and has to be known */
} route_access;

typedef struct api_route {
    http_route http;
    api_handler *handle;
    api_unpacker *unpack; /* or NULL */
    field_rules fields;   /* every route takes `lang` besides */
    route_access access;
    bool needs_accounts; /* closed by --accounts off */
    bool has_raw_body;
    bool ignores_accept;  /* it was released with JSON alone, so text has to be asked for by name */
    bool reads_no_fields; /* its query is for the page's own script */
} api_route;

extern const api_route api_routes[];
extern const size_t api_route_count;

/* Games */
api_handler handle_start, handle_import;                                           /* start.c */
api_handler handle_dig, handle_flag, handle_chord, handle_hint, handle_resign;     /* play.c */
api_handler handle_moves, handle_guess, handle_player, handle_pause, handle_state; /* play.c */
api_handler handle_analyze;                                                        /* analyze.c */
api_handler handle_events;                                                         /* events.c */
api_handler handle_replay;                                                         /* replay.c */
api_handler handle_review;                                                         /* review.c */
api_unpacker unpack_moves;                                                         /* play.c */
api_unpacker unpack_import;                                                        /* start.c */

/* Accounts and lists */
api_handler handle_new_account, handle_account, handle_rename_account;  /* accounts.c */
api_handler handle_new_token, handle_erase_account;                     /* accounts.c */
api_handler handle_cookie, handle_set_cookie, handle_clear_cookie;      /* cookie.c */
api_handler handle_games;                                               /* games.c */
api_handler handle_records;                                             /* records.c */
api_handler handle_leaderboard;                                         /* leaderboard.c */
api_handler handle_moderate, handle_remove_game, handle_remove_records; /* moderation.c */

/* Challenges */
api_handler handle_new_challenge;                           /* hosting.c */
api_handler handle_join, handle_start_race;                 /* lobby.c */
api_handler handle_start_attempt;                           /* attempt.c */
api_handler handle_challenge, handle_challenges;            /* challenges.c */
api_handler handle_race_events;                             /* race_events.c */
api_handler handle_delete_challenge, handle_remove_entrant; /* challenge_removal.c */

/* The server */
api_handler handle_difficulties, handle_features, handle_page, handle_openapi; /* service.c */
api_handler handle_health, handle_readiness, handle_metrics;                   /* service.c */

#endif
