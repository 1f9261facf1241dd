/* Work on many attempts at once. No call here waits. */
#ifndef SESSION_ATTEMPTS_H
#define SESSION_ATTEMPTS_H

#include "base/shared_jobs.h"
#include "session/sessions.h"

/* A look at attempts that the tables hold to be in play. It starts zeroed. */
typedef struct attempt_survey {
    buffer games; /* their ids */
    bool resigns; /* each of them */
    /*
     * Optional: a closed challenge, whose attempts these all are. Its readers come together at the
     * close, so one survey ends them while the others only wait, and find no game.
     */
    const id *closed;
    pool_owner asker;
    /* Called exactly once, on any thread, perhaps before attempts_survey() has returned. */
    void (*done)(struct attempt_survey *survey);

    outcome outcome; /* the failure of any */

    /* The rest is the session layer's. */
    sessions *owner;
    shared_job job;
    struct surveyed *each;
    atomic_size_t awaited;
} attempt_survey;

/*
 * Reads each game, which ends it if its challenge has closed. One that has gone from the store, or
 * cannot be read, is entered as lost.
 */
void attempts_survey(sessions *games, attempt_survey *survey);

/* A game as the survey found it, or NULL. */
const snapshot *attempt_survey_find(const attempt_survey *survey, const id *game);

/* Frees what it holds, and leaves it zeroed. */
void attempt_survey_clear(attempt_survey *survey);

#endif
