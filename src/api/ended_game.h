/* The one way to a game's mines and moves, and so the one place that says who may have them. */
#ifndef API_ENDED_GAME_H
#define API_ENDED_GAME_H

#include "api/exchange.h"

typedef struct ended_game_use {
    const char *name; /* for a refusal, such as "A replay" */
    exchange_step *then;
} ended_game_use;

/*
 * Reads the game that the exchange has identified into `call.after`, and its history into
 * `history.bytes`. Then goes on with `use`, which must be static, or else refuses.
 */
void ended_game_load(exchange *ex, const ended_game_use *use);

#endif
