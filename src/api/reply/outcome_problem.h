/* Puts the refusals of the sessions and of the rules into the API's terms. */
#ifndef API_REPLY_OUTCOME_PROBLEM_H
#define API_REPLY_OUTCOME_PROBLEM_H

#include "api/reply/problem.h"
#include "session/sessions.h"

/* `id_name` is the field that named the game. */
void outcome_problem_describe(outcome result, const session_call *call, const char *id_name,
                              problem *found);

#endif
