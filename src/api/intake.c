#include "api/intake.h"

#include "api/request/negotiate.h"
#include "base/container.h"

#include <semaphore.h>
#include <stdlib.h>

/* JSON that is all small values takes about 80 µs a KiB to read, or 20 ms for the longest body. */
enum {
    SHORT_BODY_BYTES = 1024,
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

/* All the work that grows with the body. Any thread. */
static void read_request(exchange *ex, const api_route *route, arguments *given, problem *found)
{
    field_rules rules = route->fields;
    span body = body_of(ex->request);
    span query = span_of(route->reads_no_fields ? "" : http_query(ex->request));
    span fields = route->reads_no_fields || route->has_raw_body ? span_of("") : body;

    rules.takes |= WITH(LANG);
    if (arguments_read(given, &rules, query, fields, found) && route->unpack)
        route->unpack(ex, given, body, found);
}

static void run_handler(exchange *ex, const api_route *route, const arguments *given,
                        problem *found)
{
    ex->audience.language = language_of(ex->service, ex->request, given);
    ex->is_admins_route = route->access == ACCESS_ADMIN;
    ex->wants_text = wants_text(route, ex->request, given);
    if (found->code || !route->handle(ex, given, found))
        exchange_refuse(ex, found);
}

/* ---- A long body ---- */

typedef struct long_body {
    pool_task task;
    exchange *ex;
    const api_route *route;
    bool is_overdrawn; /* its client ran into debt while it waited, so it was not read */
    arguments given;
    problem found;
    sem_t handled;
} long_body;

static void handle_long_body(void *context)
{
    long_body *read = context;

    if (read->is_overdrawn)
        exchange_refuse_overdrawn(read->ex);
    else
        run_handler(read->ex, read->route, &read->given, &read->found);
    (void)sem_post(&read->handled); /* it cannot overflow */
}

/*
 * The JSON's tree can take 20 MB, and milliseconds to free. So the worker waits out the handler and
 * frees it, and there is never more than one tree for each worker.
 */
static void read_long_body(pool_task *task)
{
    long_body *read = CONTAINER_OF(task, long_body, task);

    read->is_overdrawn = http_is_overdrawn(read->ex->request);
    if (!read->is_overdrawn)
        read_request(read->ex, read->route, &read->given, &read->found);
    http_resume(read->ex->request, handle_long_body, read);
    while (sem_wait(&read->handled) != 0)
        continue;
    arguments_free(&read->given);
}

static void free_long_body(pool_task *task)
{
    long_body *read = CONTAINER_OF(task, long_body, task);

    (void)sem_destroy(&read->handled);
    free(read);
}

static bool give_to_worker(exchange *ex, const api_route *route, const problem *found)
{
    long_body *read = malloc(sizeof *read);

    if (!read)
        return false;
    *read = (long_body){
        .task = {.work = read_long_body, .done = free_long_body, .owner = exchange_pool_owner(ex)},
        .ex = ex,
        .route = route,
        .found = *found,
    };
    (void)sem_init(&read->handled, 0, 0); /* fails only for a count that is too large */
    if (pool_submit(sessions_workers(ex->service->games), &read->task))
        return true;
    free_long_body(&read->task);
    return false;
}

/* ---- Any body ---- */

void intake_begin(exchange *ex, const api_route *route, problem *found)
{
    size_t size = route->reads_no_fields ? 0 : body_of(ex->request).length;
    arguments given;

    /* Requests that are admitted together have paid one token each, whatever they will cost. */
    if (http_is_overdrawn(ex->request)) {
        exchange_refuse_overdrawn(ex);
        return;
    }
    /* A client with no rate is trusted, and is served faster without the trip to a worker. */
    if (size > SHORT_BODY_BYTES && http_is_limited(ex->request)) {
        http_charge_afterwards(ex->request, (int)(size / BODY_BYTES_PER_CHARGE));
        if (give_to_worker(ex, route, found))
            return;
        /* The workers have no room, so it holds up the loop, which costs more. */
        http_charge_afterwards(ex->request, (int)(size / SHORT_BODY_BYTES));
    }
    read_request(ex, route, &given, found);
    run_handler(ex, route, &given, found);
    arguments_free(&given);
}

void intake_refuse(const api *service, http_request *request, problem *found)
{
    static const field_rules only_language = {.takes = WITH(LANG), .ignores_unknown = true};
    span body = body_of(request);
    arguments given;

    arguments_read(&given, &only_language, span_of(http_query(request)),
                   body.length <= SHORT_BODY_BYTES ? body : span_of(""), found);
    problem_send(found, request, language_of(service, request, &given));
    arguments_free(&given);
}
