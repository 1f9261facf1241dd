#include "api/worker_reply.h"

#include "base/container.h"

#include <stdlib.h>

typedef struct worker_reply {
    pool_task task;
    exchange *ex;
    body_writer *write;
    const char *content_type;
    buffer input, body;
    bool is_overdrawn; /* its client ran into debt while it waited, so it was not done */
    ms_error error;
} worker_reply;

/* A refused request changes nothing, so one that has changed its game is owed the reply. */
static bool may_be_refused(const exchange *ex)
{
    return ex->call.change.kind == CHANGE_READ;
}

static bool is_given_up(const worker_reply *owed)
{
    return owed->task.is_late && may_be_refused(owed->ex);
}

static void work(pool_task *task)
{
    worker_reply *doing = CONTAINER_OF(task, worker_reply, task);

    doing->is_overdrawn = may_be_refused(doing->ex) && http_is_overdrawn(doing->ex->request);
    if (!doing->is_overdrawn && !is_given_up(doing))
        doing->error = doing->write(doing->ex, &doing->input, &doing->body);
    buffer_free(&doing->input);
}

static void reply(void *context)
{
    worker_reply *done = context;

    exchange_charge_work(done->ex, &done->task);
    if (done->is_overdrawn)
        exchange_refuse_overdrawn(done->ex);
    else if (is_given_up(done))
        exchange_refuse_outcome(done->ex, OUTCOME_BUSY);
    else if (done->error)
        exchange_refuse_error(done->ex, done->error);
    else
        exchange_reply(done->ex, done->content_type, &done->body);
    buffer_free(&done->body);
    free(done);
}

static void on_worked(pool_task *task)
{
    worker_reply *done = CONTAINER_OF(task, worker_reply, task);

    http_resume(done->ex->request, reply, done);
}

static void do_without_worker(worker_reply *left)
{
    if (may_be_refused(left->ex)) {
        exchange_refuse_outcome(left->ex, OUTCOME_BUSY);
        buffer_free(&left->input);
        free(left);
    } else {
        work(&left->task);
        reply(left);
    }
}

void worker_reply_start(exchange *ex, body_writer *write, buffer *input, const char *content_type)
{
    worker_reply *started = malloc(sizeof *started);

    if (!started) {
        buffer_free(input);
        exchange_refuse_error(ex, MS_ERR_MEMORY);
        return;
    }
    *started = (worker_reply){
        .task = {.work = work, .done = on_worked, .owner = exchange_pool_owner(ex)},
        .ex = ex,
        .write = write,
        .content_type = content_type,
        .input = *input,
    };
    *input = (buffer){0};
    if (!pool_submit(sessions_workers(ex->service->games), &started->task))
        do_without_worker(started);
}
