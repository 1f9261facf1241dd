/* Puts the refusals of the sessions and of the rules into the API's terms. */
#ifndef API_REPLY_REFUSAL_H
#define API_REPLY_REFUSAL_H

#include "api/reply/problem.h"
#include "session/sessions.h"

/* `by_game_id` says which of its two ids the game was asked for by. */
void refusal_describe_outcome(outcome result, const session_call *call, bool by_game_id,
                              problem *found);

#endif
