/* From a request that has passed its check of access to its handler: reading what it sent. */
#ifndef API_INTAKE_H
#define API_INTAKE_H

#include "api/routes/table.h"

/*
 * Reads the request by its route's rules, and runs the handler or refuses. If `found` is set
 * already, that is the refusal. A long body may be read on a worker. For the request's loop.
 */
void intake_begin(exchange *ex, const api_route *route, problem *found);

/* Sends a refusal without an exchange, in the language asked for if that is cheap to find. */
void intake_refuse(const api *service, http_request *request, problem *found);

#endif
