/* Puts the refusals of the sessions and of the rules into the API's terms. */
#ifndef API_REPLY_OUTCOME_PROBLEM_H
#define API_REPLY_OUTCOME_PROBLEM_H

#include "api/reply/problem.h"
#include "session/sessions.h"

/* `by_game_id` says which of its two ids the game was asked for by. */
void outcome_problem_describe(outcome result, const session_call *call, bool by_game_id,
                              problem *found);

#endif
