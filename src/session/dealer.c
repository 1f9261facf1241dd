/* A shared board is looked for, then dealt, then stored. Among replicas, the first wins. */
#include "session/dealer.h"

#include "base/challenge_id.h"
#include "base/container.h"
#include "game/deal.h"
#include "session/internal.h"

static void finish(deal *leader, outcome result)
{
    ms_error error = leader->error;

    shared_job_close(&leader->job);
    for (shared_job *job = &leader->job, *next; job; job = next) {
        deal *each = CONTAINER_OF(job, deal, job);

        next = job->next;
        each->outcome = result;
        each->error = error;
        each->done(each);
    }
}

static void queue_task(deal *wanted, bool writes, void (*run)(store_task *, sql *),
                       void (*done)(store_request *))
{
    wanted->storing = (store_task){
        .request = {.done = done, .client = wanted->task.owner.client},
        .writes = writes,
        .run = run,
    };
    store_queue_task(wanted->games->db, &wanted->storing);
}

static void store_board(store_task *task, sql *db)
{
    deal *wanted = CONTAINER_OF(task, deal, storing);
    challenge held = *wanted->of;

    if (challenge_id_is_daily(&held.id, NULL))
        challenges_add(db, &held);
    wanted->was_there = !challenges_lock(db, &wanted->of->id, &held) ||
                        !challenges_add_board(db, &held, wanted->number, &wanted->board);
}

static void on_stored(store_request *request)
{
    deal *wanted = CONTAINER_OF(request, deal, storing.request);

    if (request->result == STORE_OK && !wanted->was_there)
        counter_add(&wanted->games->boards_dealt, 1);
    finish(wanted, outcome_of_store(request->result));
}

static void work(pool_task *task)
{
    deal *wanted = CONTAINER_OF(task, deal, task);
    ms_setup setup = {
        .difficulty = wanted->of->category.difficulty,
        .size = wanted->of->size,
        .no_guess = wanted->of->category.no_guess,
    };

    wanted->outcome = OUTCOME_BUSY;
    if (task->is_late || !random_fill(setup.key.bytes, sizeof setup.key.bytes))
        return;
    wanted->error = deal_board(&setup, &wanted->board);
    wanted->outcome = wanted->error ? OUTCOME_REFUSED : OUTCOME_OK;
}

static void on_worked(pool_task *task)
{
    deal *wanted = CONTAINER_OF(task, deal, task);

    if (wanted->outcome == OUTCOME_OK && wanted->number > 0) {
        queue_task(wanted, true, store_board, on_stored);
        return;
    }
    counter_add(&wanted->games->boards_dealt, wanted->outcome == OUTCOME_OK);
    finish(wanted, wanted->outcome);
}

static void begin_work(deal *wanted)
{
    wanted->task.work = work;
    wanted->task.done = on_worked;
    if (!pool_submit(wanted->games->workers, &wanted->task))
        finish(wanted, OUTCOME_BUSY);
}

/* The caller's own look may have come just before an earlier deal of this board was stored. */
static void look_for_board(store_task *task, sql *db)
{
    deal *wanted = CONTAINER_OF(task, deal, storing);

    wanted->was_there = challenges_find_board(db, wanted->of, wanted->number, &wanted->board);
}

static void on_looked(store_request *request)
{
    deal *wanted = CONTAINER_OF(request, deal, storing.request);

    if (request->result != STORE_OK)
        finish(wanted, outcome_of_store(request->result));
    else if (wanted->was_there)
        finish(wanted, OUTCOME_OK);
    else
        begin_work(wanted);
}

void dealer_deal(sessions *games, deal *wanted)
{
    wanted->games = games;
    wanted->job = (shared_job){.subject = wanted->of->id, .number = wanted->number};
    if (wanted->number == 0)
        begin_work(wanted);
    else if (!shared_job_follow(&games->deals, &wanted->job))
        queue_task(wanted, false, look_for_board, on_looked);
}
