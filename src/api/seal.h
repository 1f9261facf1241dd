/* What an exchange may tell of an attempt at a challenge: see game/sight.h. */
#ifndef API_SEAL_H
#define API_SEAL_H

#include "api/exchange.h"

/*
 * Follows every call that has found an attempt, and then goes on with `ex->then`. It first learns
 * whether a race has closed early, and refuses a sealed attempt's watchId to all but the admin.
 */
void seal_check(exchange *ex);

/* Refuses the exchange, and returns true, if its game is sealed. */
bool seal_refuse(exchange *ex);

#endif
