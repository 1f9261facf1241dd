#include "session/attempts.h"

#include "base/container.h"
#include "session/internal.h"
#include "session/result.h"

#include <stdlib.h>

typedef struct surveyed {
    attempt_survey *among;
    session_call call;
    store_task loss;
} surveyed;

static size_t count_of(const attempt_survey *survey)
{
    return survey->each ? survey->games.size / sizeof(id) : 0;
}

static void answer_all(attempt_survey *leader)
{
    outcome result = leader->outcome;

    shared_job_close(&leader->job);
    for (shared_job *job = &leader->job, *next; job; job = next) {
        attempt_survey *each = CONTAINER_OF(job, attempt_survey, job);

        next = job->next;
        each->outcome = result;
        each->done(each);
    }
}

static void arrive(attempt_survey *survey)
{
    if (--survey->awaited > 0)
        return;
    for (size_t i = 0; i < count_of(survey); i++) {
        outcome result = survey->each[i].call.outcome;

        /* A resignation is refused if the game has ended, which will do as well. */
        if (result != OUTCOME_OK && result != OUTCOME_REFUSED)
            survey->outcome = result;
    }
    answer_all(survey);
}

static void write_loss(store_task *task, sql *db)
{
    result_write_loss(db, &CONTAINER_OF(task, surveyed, loss)->call.game);
}

static void on_loss_written(store_request *request)
{
    surveyed *each = CONTAINER_OF(request, surveyed, loss.request);

    each->call.outcome = outcome_of_store(request->result);
    arrive(each->among);
}

static void on_call_done(session_call *call)
{
    surveyed *each = CONTAINER_OF(call, surveyed, call);

    if (call->outcome != OUTCOME_UNKNOWN_GAME && call->outcome != OUTCOME_DAMAGED) {
        arrive(each->among);
        return;
    }
    each->loss = (store_task){
        .request = {.done = on_loss_written, .client = each->among->asker.client},
        .writes = true,
        .run = write_loss,
    };
    store_queue_task(each->among->owner->db, &each->loss);
}

void attempts_survey(sessions *games, attempt_survey *survey)
{
    size_t count = survey->games.size / sizeof(id);

    if (survey->closed) {
        survey->job = (shared_job){.subject = *survey->closed};
        if (shared_job_follow(&games->settlements, &survey->job))
            return;
    }
    survey->owner = games;
    survey->each = count > 0 ? calloc(count, sizeof(surveyed)) : NULL;
    if (survey->games.failed || (count > 0 && !survey->each))
        survey->outcome = OUTCOME_BUSY;

    count = count_of(survey);
    survey->awaited = count + 1;
    for (size_t i = 0; i < count; i++) {
        session_call *call = &survey->each[i].call;

        survey->each[i].among = survey;
        call->game = ((const id *)survey->games.data)[i];
        call->task.owner = survey->asker;
        call->done = on_call_done;
        if (survey->resigns)
            call->change = change_resignation();
        sessions_submit(games, call);
    }
    arrive(survey);
}

const snapshot *attempt_survey_find(const attempt_survey *survey, const id *game)
{
    for (size_t i = 0; i < count_of(survey); i++) {
        if (id_equal(&survey->each[i].call.game, game))
            return survey->each[i].call.after;
    }
    return NULL;
}

void attempt_survey_clear(attempt_survey *survey)
{
    for (size_t i = 0; i < count_of(survey); i++)
        session_call_clear(&survey->each[i].call);
    free(survey->each);
    buffer_free(&survey->games);
    *survey = (attempt_survey){0};
}
