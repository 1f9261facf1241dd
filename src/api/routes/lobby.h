/* A race's lobby: joining it, and starting the race. */
#ifndef API_ROUTES_LOBBY_H
#define API_ROUTES_LOBBY_H

#include "api/challenge_query.h"

/* Enters the caller in the race, or else refuses the query. Needs the locks of both. */
void lobby_enter(challenge_query *asked, sql *db, const account *caller);

#endif
