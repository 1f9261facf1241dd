/* What every request goes through before its handler: the token, then the fields. */
#include "api/api.h"

#include "api/access.h"
#include "api/request/negotiate.h"

#include <stdlib.h>

enum {
    /* A request that is being refused anyway is read for its `lang` only if that is cheap. */
    REFUSED_BODY_LIMIT = 1024,
    /* The longest body, if it is all small JSON values, holds its event loop for about 20 ms. */
    BODY_BYTES_PER_CHARGE = 8192,
};

static span body_of(const http_request *request)
{
    span body;

    body.text = http_body(request, &body.length);
    return body.length > 0 ? body : span_of("");
}

static int language_of(const api *service, const http_request *request, const arguments *given)
{
    if (arguments_have(given, FIELD_LANG))
        return arguments_number(given, FIELD_LANG, 0);
    return negotiate_language(http_header(request, "Accept-Language"), service->options.language);
}

static bool wants_text(const api_route *route, const http_request *request, const arguments *given)
{
    if (arguments_have(given, FIELD_FORMAT))
        return arguments_number(given, FIELD_FORMAT, 0) == FORMAT_TEXT;
    return (route->fields.takes & (WITH(FORMAT) | WITH(LIST_FORMAT))) && !route->ignores_accept &&
           negotiate_prefers_text(http_header(request, "Accept"));
}

static void after_access(const api *service, const api_route *route, http_request *request,
                         api_caller *caller, problem *found)
{
    field_rules rules = route->fields;
    span query = span_of(route->reads_no_fields ? "" : http_query(request));
    span body = route->reads_no_fields || route->has_raw_body ? span_of("") : body_of(request);
    arguments given;

    /* Requests that are admitted together have paid one token each, whatever they will cost. */
    if (http_is_overdrawn(request)) {
        http_refuse_overdrawn(request);
        free(caller);
        return;
    }
    rules.takes |= WITH(LANG);
    if (body.length >= BODY_BYTES_PER_CHARGE)
        http_charge_afterwards(request, (int)(body.length / BODY_BYTES_PER_CHARGE));
    arguments_read(&given, &rules, query, body, found);

    int language = language_of(service, request, &given);
    exchange *ex = found->code ? NULL : exchange_new(service, request, language);
    if (ex) {
        ex->caller = caller;
        ex->is_admins_route = route->access == ACCESS_ADMIN;
        ex->wants_text = wants_text(route, request, &given);
        if (!route->handle(ex, &given, found))
            exchange_refuse(ex, found);
    } else {
        if (!found->code)
            problem_out_of_memory(found);
        problem_send(found, request, language);
        free(caller);
    }
    arguments_free(&given);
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
    static const field_rules only_language = {.takes = WITH(LANG), .ignores_unknown = true};
    span body = body_of(request);
    problem found = {0};
    arguments given;

    problem_set(&found, codes[refusal], NULL, "%s%s", detail,
                refusal == HTTP_NOT_FOUND ? " The API is under /api/game: see /openapi.yaml." : "");
    found.retry_after_s = 0; /* the HTTP layer knows better, and has said */
    arguments_read(&given, &only_language, span_of(http_query(request)),
                   body.length <= REFUSED_BODY_LIMIT ? body : span_of(""), &found);
    problem_send(&found, request, language_of(context, request, &given));
    arguments_free(&given);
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
