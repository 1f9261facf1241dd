/* What every way of starting a game shares. */
#ifndef API_ROUTES_START_H
#define API_ROUTES_START_H

#include "api/exchange.h"

/* These go with any other field of /start. */
#define COMMON_FIELDS (WITH(GAME) | WITH(FORMAT) | WITH(LANG))

/* Gives the game that `call.change` starts to the caller's account. */
void start_for_caller(exchange *ex);

/* Makes the exchange one with the player of this game, as if a field had named it. */
void start_as_player_of(exchange *ex, id game_id);

#endif
