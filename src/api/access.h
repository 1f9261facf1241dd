/* Who is asking, and whether the route is open to them. */
#ifndef API_ACCESS_H
#define API_ACCESS_H

#include "api/routes/table.h"

/* Takes over `caller`, which is NULL without an account's token. `found` is set for a refusal. */
typedef void access_step(const api *service, const api_route *route, http_request *request,
                         api_caller *caller, problem *found);

/* Goes on with `then` on the request's loop: at once, unless a token has to be looked up. */
void access_check(const api *service, const api_route *route, http_request *request,
                  access_step *then);

/* Whether the caller's token is still in force. Needs the account's lock, to stay true. */
bool access_confirm(const api_caller *caller, sql *db, problem *found);

/* Whether the request bears the admin token. */
bool access_is_admin(const api *service, const http_request *request);

/* These refuse a request, for want of a token or because accounts are off, and return false. */
bool access_demand_token(problem *found);
bool access_demand_either_token(problem *found); /* an account's or the admin's */
bool access_refuse_accounts(problem *found);

#endif
