/*
 * A queue of requests and the thread that serves them. Whatever arrives while one batch is being
 * served makes up the next: that is group commit, and it needs no tuning to the load.
 */
#ifndef STORE_BATCHER_H
#define STORE_BATCHER_H

#include "store/store.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    BATCHER_BATCH_LIMIT = 1024,
    BATCHER_TICK_MS = 250,
};

/* What a batcher's thread does. Each function is given the batcher's store. */
typedef struct batcher_duties {
    const char *name;   /* of the thread: at most 15 bytes */
    size_t batch_limit; /* at most BATCHER_BATCH_LIMIT */
    /* Sets the result of each request in a list. */
    void (*serve)(store *db, store_request *batch);
    /*
     * Optional upkeep, after each batch has been answered and at least once a tick. Does a short
     * stretch of work, and returns whether more is waiting.
     */
    bool (*upkeep)(store *db, bool tick);
} batcher_duties;

typedef struct batcher {
    const batcher_duties *duties; /* NULL unless the thread is running */
    store *db;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    store_request *first, **end;
    bool stopping;
} batcher;

bool batcher_start(batcher *queue, const batcher_duties *duties, store *db, failure *why);
void batcher_add(batcher *queue, store_request *request);

/* Ends the thread of an empty batcher. Does nothing to a zeroed one. */
void batcher_stop(batcher *queue);

#endif
