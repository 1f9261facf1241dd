#include "api/query.h"

#include "base/container.h"

#include <stdlib.h>

enum {
    /* At the default rate, a client can hold a thread of the store for a twentieth of the time. */
    US_PER_CHARGE = 250,
    /* Past this it has been waiting for a lock, which is none of its doing. */
    MOST_CHARGED_US = 100 * 1000,
};

void *query_new(exchange *ex, size_t size, problem *found)
{
    ex->query = calloc(1, size);
    if (ex->query)
        ex->query->ex = ex;
    else
        problem_out_of_memory(found);
    return ex->query;
}

void query_free(query *asked)
{
    if (asked && asked->release)
        asked->release(asked);
    if (asked)
        buffer_free(&asked->body);
    free(asked);
}

static void run(store_task *task, sql *db)
{
    query *asked = CONTAINER_OF(task, query, task);

    asked->found.code = PROBLEM_NONE;
    buffer_free(&asked->body);
    asked->work(asked, db);
}

static void after_store(void *context)
{
    query *asked = context;
    int64_t spent_us = asked->task.spent_us;

    if (spent_us >= US_PER_CHARGE)
        http_charge_afterwards(
            asked->ex->request,
            (int)((spent_us < MOST_CHARGED_US ? spent_us : MOST_CHARGED_US) / US_PER_CHARGE));
    if (asked->task.request.result != STORE_OK)
        exchange_refuse_outcome(asked->ex, outcome_of_store(asked->task.request.result));
    else if (asked->found.code)
        exchange_refuse(asked->ex, &asked->found);
    else
        asked->then(asked);
}

static void on_done(store_request *request)
{
    query *asked = CONTAINER_OF(request, query, task.request);

    http_resume(asked->ex->request, after_store, asked);
}

static void submit(query *asked, bool writes, query_work *work, query_step *then)
{
    bool has_written = asked->task.writes || asked->task.request.follows_write;

    asked->work = work;
    asked->then = then;
    asked->task = (store_task){
        .request = {.done = on_done,
                    .client = http_client(asked->ex->request),
                    .follows_write = has_written},
        .writes = writes,
        .run = run,
    };
    store_queue_task(sessions_store(asked->ex->service->games), &asked->task);
}

void query_read(query *asked, query_work *work, query_step *then)
{
    submit(asked, false, work, then);
}

void query_write(query *asked, query_work *work, query_step *then)
{
    submit(asked, true, work, then);
}

void query_reply(query *asked)
{
    if (asked->body.size == 0 && !asked->body.failed)
        exchange_reply_nothing(asked->ex);
    else if (asked->content_type)
        exchange_reply(asked->ex, asked->content_type, &asked->body);
    else
        exchange_reply_json(asked->ex, &asked->body);
}
