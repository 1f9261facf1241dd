/* Says why jansson refused a body. */
#ifndef API_REQUEST_JSON_PROBLEM_H
#define API_REQUEST_JSON_PROBLEM_H

#include "api/reply/problem.h"
#include "base/span.h"

#include <jansson.h>

/* Gives the line and column and, where the fault lies in one field, names it. */
void json_problem_describe(const json_error_t *error, span body, problem *found);

#endif
