/*
 * A queue of requests and the thread that serves them. Whatever arrives while one batch is being
 * served makes up the next: that is group commit, and it needs no tuning to the load.
 */
#ifndef STORE_LANE_H
#define STORE_LANE_H

#include "store/store.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    LANE_BATCH_LIMIT = 1024,
    LANE_TICK_MS = 250,
};

/* What a lane's thread does. Each function is given the lane's store. */
typedef struct lane_duties {
    const char *name;   /* of the thread: at most 15 bytes */
    size_t batch_limit; /* at most LANE_BATCH_LIMIT */
    /* Sets the result of each request in a list. */
    void (*serve)(store *db, store_request *batch);
    /*
     * Optional upkeep, after each batch has been answered and at least once a tick. Does a short
     * stretch of work, and returns whether more is waiting.
     */
    bool (*tend)(store *db, bool tick);
} lane_duties;

typedef struct lane {
    const lane_duties *duties; /* NULL unless the thread is running */
    store *db;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    store_request *first, **end;
    bool stopping;
} lane;

bool lane_start(lane *queue, const lane_duties *duties, store *db, failure *why);
void lane_add(lane *queue, store_request *request);

/* Ends the thread of an empty lane. Does nothing to a zeroed one. */
void lane_stop(lane *queue);

#endif
