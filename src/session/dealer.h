/* Deals challenges' boards on the workers. No call here waits. */
#ifndef SESSION_DEALER_H
#define SESSION_DEALER_H

#include "base/shared_jobs.h"
#include "session/sessions.h"
#include "tables/challenges.h"

typedef struct deal {
    const challenge *of;
    /*
     * Of a board that all entrants share, which is then stored unless it has been, along with its
     * challenge if that is a daily. With 0, the board is only put in `board`.
     */
    int number;
    pool_task task; /* the caller sets its `owner`, and may read its `spent_us` */
    /* Called exactly once, on any thread, perhaps before dealer_deal() has returned. */
    void (*done)(struct deal *dealt);

    outcome outcome;
    ms_error error; /* with OUTCOME_REFUSED */
    dealt_board board;

    /* The rest is the session layer's. */
    sessions *games;
    store_task storing;
    bool was_there;
    shared_job job;
} deal;

/* However many ask for one shared board at once, this server deals it once. */
void dealer_deal(sessions *games, deal *wanted);

#endif
