/*
 * A queue of requests and the threads that serve them. Whatever arrives while one batch is being
 * served makes up the next: that is group commit, and it needs no tuning to the load.
 */
#ifndef STORE_BATCHER_H
#define STORE_BATCHER_H

#include "store/store.h"

#include <pthread.h>

enum {
    BATCH_LIMIT = 1024,
    BATCHER_THREAD_LIMIT = 2,
    BATCHER_TICK_MS = 250,
    BATCHER_CLIENT_BITS = 8, /* clients that share a slot take turns as one */
};

typedef struct batch {
    store_request **requests;
    size_t count;
} batch;

/* Takes the requests that pass a test off the end of `whole`. Both parts keep their order. */
batch batch_split(batch *whole, bool (*test)(store_request *request));

/* What a batcher's threads do. Each function is given the store, and its thread's connection. */
typedef struct batcher_duties {
    const char *name;   /* of the threads: at most 15 bytes */
    size_t batch_limit; /* at most BATCH_LIMIT. With 1, clients take turns */
    /* Sets the result of each request, and may reorder them. */
    void (*serve)(store *db, sql *connection, batch work);
    /*
     * Optional, after each batch has been answered and at least once a tick. Does a short stretch
     * of work, and returns whether more is waiting.
     */
    bool (*upkeep)(store *db, sql *connection, bool tick);
} batcher_duties;

typedef struct batcher_thread {
    struct batcher *queue;
    sql *connection;
    pthread_t thread;
} batcher_thread;

typedef struct request_line {
    store_request *first, **end;
} request_line;

/* Where clients take turns, each has one request in the queue, and the rest wait here. */
typedef struct client_backlog {
    bool is_queued;
    request_line later;
} client_backlog;

typedef struct batcher {
    const batcher_duties *duties; /* NULL until it is readied */
    store *db;
    batcher_thread threads[BATCHER_THREAD_LIMIT];
    size_t thread_count;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    request_line waiting;
    client_backlog backlogs[1 << BATCHER_CLIENT_BITS];
    bool is_roused;
    bool is_stopping;
} batcher;

/* Starts one more thread, readying a zeroed batcher first. */
bool batcher_start(batcher *queue, const batcher_duties *duties, store *db, sql *connection,
                   failure *why);

void batcher_add(batcher *queue, store_request *request);

/* Has the upkeep run now, in place of at the next tick. */
void batcher_rouse(batcher *queue);

/* Ends the threads of an empty batcher, which may still be roused until it is freed. */
void batcher_stop(batcher *queue);
void batcher_free(batcher *queue); /* both do nothing to a zeroed one */

#endif
