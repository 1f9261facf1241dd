/* The REST API: what stands between HTTP and the sessions. */
#ifndef API_API_H
#define API_API_H

#include "http/http.h"
#include "session/sessions.h"

enum {
    API_MAX_ROUTES = 64
};

typedef enum accounts_mode {
    ACCOUNTS_OPEN,
    ACCOUNTS_BY_ADMIN,
    ACCOUNTS_OFF,
} accounts_mode;

typedef struct api_options {
    int language; /* an index into language_tags */
    game_kind default_game;
    const char *admin_token; /* or NULL */
    bool web_fonts;
    bool analysis;
    accounts_mode accounts;
    int max_accounts;
    int utc_offset_minutes;
} api_options;

typedef struct api {
    api_options options;
    sessions *games;
    http_route routes[API_MAX_ROUTES]; /* filled by api_application() */
} api;

/* What an HTTP server needs in order to serve `service`, which must outlive that server. */
http_application api_application(api *service);

#endif
