/* What every request goes through before its handler: the token, then the intake. */
#include "api/api.h"

#include "api/access.h"
#include "api/intake.h"

#include <stdlib.h>

static void after_access(const api *service, const api_route *route, http_request *request,
                         api_caller *caller, problem *found)
{
    exchange *ex = exchange_new(service, request);

    if (ex) {
        ex->caller = caller;
        intake_begin(ex, route, found);
    } else {
        problem_out_of_memory(found);
        intake_refuse(service, request, found);
        free(caller);
    }
}

static void handle(void *context, http_request *request, size_t index)
{
    access_check(context, &api_routes[index], request, after_access);
}

static void refuse(void *context, http_request *request, http_refusal refusal, const char *detail)
{
    static const problem_code codes[] = {
        [HTTP_MALFORMED] = PROBLEM_INVALID_REQUEST,
        [HTTP_NOT_FOUND] = PROBLEM_NOT_FOUND,
        [HTTP_METHOD_NOT_ALLOWED] = PROBLEM_METHOD_NOT_ALLOWED,
        [HTTP_TOO_LARGE] = PROBLEM_TOO_LARGE,
        [HTTP_RATE_LIMITED] = PROBLEM_RATE_LIMITED,
        [HTTP_BUSY] = PROBLEM_SERVER_BUSY,
    };
    problem found = {0};

    problem_set(&found, codes[refusal], NULL, "%s%s", detail,
                refusal == HTTP_NOT_FOUND
                    ? " A game begins with POST /api/game/start, and /openapi.yaml lists the rest."
                    : "");
    found.retry_after_s = 0; /* the HTTP layer knows better, and has said */
    intake_refuse(context, request, &found);
}

http_application api_application(api *service)
{
    for (size_t i = 0; i < api_route_count; i++)
        service->routes[i] = api_routes[i].http;
    return (http_application){
        .context = service,
        .routes = service->routes,
        .route_count = api_route_count,
        .handle = handle,
        .refuse = refuse,
    };
}
