#include "api/access.h"

#include "api/reply/outcome_problem.h"
#include "base/clock.h"
#include "base/container.h"

#include <stdlib.h>

/* A token on its way to the store and back. */
typedef struct lookup {
    api_caller caller; /* first, so that freeing it frees all */
    const api *service;
    const api_route *route;
    http_request *request;
    access_step *then;
    store_task task;
    bool is_known;
    bool is_news;
} lookup;

/* Empty if the request has none. */
static span bearer_of(const http_request *request)
{
    const char *header = http_header(request, "Authorization");
    span given = span_of(header ? header : "");

    return span_skip(&given, "Bearer ") ? span_trim(given) : span_of("");
}

/* Takes a time that depends on the length of `given` alone. */
static bool is_same_secret(span given, span secret)
{
    volatile size_t difference = given.length ^ secret.length;

    for (size_t i = 0; i < given.length; i++)
        difference |= (unsigned char)(given.text[i] ^ secret.text[i % secret.length]);
    return difference == 0;
}

bool access_is_admin(const api *service, const http_request *request)
{
    const char *given = service->options.admin_token;
    /* A file may have left a line's end on it, which no header can carry. */
    span secret = span_trim(span_of(given ? given : ""));

    return secret.length > 0 && is_same_secret(bearer_of(request), secret);
}

bool access_demand_token(problem *found)
{
    return problem_set(found, PROBLEM_UNKNOWN_TOKEN, NULL,
                       "Send an account's token, as \"Authorization: Bearer msa_…\". "
                       "POST /accounts makes one.");
}

bool access_demand_either_token(problem *found)
{
    return problem_set(found, PROBLEM_UNKNOWN_TOKEN, NULL,
                       "Send an account's token or the admin token, as "
                       "\"Authorization: Bearer TOKEN\".");
}

bool access_refuse_accounts(problem *found)
{
    return problem_set(found, PROBLEM_NOT_ALLOWED, NULL, "This server runs with --accounts off.");
}

static bool refuse_unknown_token(problem *found)
{
    return problem_set(
        found, PROBLEM_UNKNOWN_TOKEN, NULL,
        "No account has this token. It may have been replaced, or its account erased.");
}

/* ---- Looking a token up ---- */

static void find_holder(store_task *task, sql *db)
{
    lookup *asked = CONTAINER_OF(task, lookup, task);
    id digest = token_digest(&asked->caller.token);

    if (task->writes)
        accounts_note_use(db, &digest, clock_now_ms());
    asked->is_known =
        accounts_find_holder(db, &digest, clock_now_ms(), &asked->caller.account, &asked->is_news);
}

static void after_lookup(void *context)
{
    lookup *asked = context;
    problem found = {0};

    if (asked->task.request.result != STORE_OK)
        outcome_problem_describe(outcome_of_store(asked->task.request.result), NULL, NULL, &found);
    else if (!asked->is_known)
        refuse_unknown_token(&found);
    asked->then(asked->service, asked->route, asked->request, &asked->caller, &found);
}

static void on_looked_up(store_request *request)
{
    lookup *asked = CONTAINER_OF(request, lookup, task.request);

    if (request->result == STORE_OK && asked->is_known && asked->is_news && !asked->task.writes) {
        asked->task.writes = true;
        store_queue_task(sessions_store(asked->service->games), &asked->task);
    } else {
        http_resume(asked->request, after_lookup, asked);
    }
}

/* Returns whether the lookup is under way. */
static bool look_up(const api *service, const api_route *route, http_request *request,
                    access_step *then, problem *found)
{
    token given;

    if (!token_parse(bearer_of(request), &given))
        return refuse_unknown_token(found);

    lookup *asked = malloc(sizeof *asked);
    if (!asked)
        return problem_out_of_memory(found);
    *asked = (lookup){
        .caller.token = given,
        .service = service,
        .route = route,
        .request = request,
        .then = then,
        .task = {.request = {.done = on_looked_up, .client = http_client(request)},
                 .run = find_holder},
    };
    store_queue_task(sessions_store(service->games), &asked->task);
    return true;
}

bool access_confirm(const api_caller *caller, sql *db, problem *found)
{
    id digest = token_digest(&caller->token);
    account holder;
    bool is_news;

    return accounts_find_holder(db, &digest, clock_now_ms(), &holder, &is_news) ||
           refuse_unknown_token(found);
}

/* ---- The check ---- */

static void check_admin(const api *service, const http_request *request, problem *found)
{
    if (!service->options.admin_token)
        problem_set(found, PROBLEM_UNAUTHORIZED, NULL,
                    "This route is closed until the server is given an --admin-token.");
    else if (!access_is_admin(service, request))
        problem_set(found, PROBLEM_UNAUTHORIZED, NULL,
                    "Send the admin token, as \"Authorization: Bearer TOKEN\".");
}

static bool bears_account_token(const api *service, const http_request *request)
{
    span given = bearer_of(request);

    return service->options.accounts != ACCOUNTS_OFF && span_skip(&given, TOKEN_PREFIX) &&
           !access_is_admin(service, request);
}

void access_check(const api *service, const api_route *route, http_request *request,
                  access_step *then)
{
    route_access access = route->access;
    problem found;

    found.code = PROBLEM_NONE; /* the rest is set along with it */
    if (route->needs_accounts && service->options.accounts == ACCOUNTS_OFF) {
        access_refuse_accounts(&found);
    } else if (access == ACCESS_ADMIN ||
               (access == ACCESS_ADMIN_IF_SET && service->options.admin_token)) {
        check_admin(service, request, &found);
    } else if ((access == ACCESS_ACCOUNT || access == ACCESS_ACCOUNT_IF_SENT) &&
               bears_account_token(service, request)) {
        if (look_up(service, route, request, then, &found))
            return;
    } else if (access == ACCESS_ACCOUNT) {
        access_demand_token(&found);
    }
    then(service, route, request, NULL, &found);
}
