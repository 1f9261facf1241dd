/* What the back ends share, and what each must provide. Private to the store. */
#ifndef STORE_BACKEND_H
#define STORE_BACKEND_H

#include "base/container.h"
#include "base/metrics.h"
#include "store/batcher.h"

enum {
    STORE_BATCHER_LIMIT = 3,
    STORE_IDLE_MS = 60 * 60 * 1000, /* after this an unfinished game may make room for a new one */
    STORE_GAME_OVERHEAD = 128,      /* bytes charged to each game for its row and index entries */
    STORE_SLICE = 256,              /* games that upkeep handles before commits get a turn */
};

typedef enum request_kind {
    REQUEST_COMMIT,
    REQUEST_LOAD,
    REQUEST_LISTING,
    REQUEST_REMOVAL,
    REQUEST_KINDS,
} request_kind;

typedef enum removal_cause {
    REMOVED_EXPIRED,
    REMOVED_ENDED, /* to make room */
    REMOVED_IDLE,  /* to make room */
    REMOVAL_CAUSES,
} removal_cause;

/* Games, and the bytes of their histories. Records' games are not counted. */
typedef struct store_usage {
    int64_t games;
    int64_t bytes;
} store_usage;

/* A game as it is kept, for moving it between back ends. */
typedef struct stored_game {
    id game;
    uint32_t revision;
    int64_t active_ms;
    int moves;
    bool ended;
    int record_rank;
    const void *bytes;
    size_t size;
} stored_game;

typedef struct store_backend {
    bool shared;
    /* Sets `state`, routes each kind of request to a batcher, and starts those batchers. */
    bool (*open)(store *db, failure *why);
    /* Called once the batchers have stopped, and also after a failed open. */
    void (*close)(store *db);
} store_backend;

struct store {
    const store_backend *backend;
    void *state;           /* the back end's */
    store_options options; /* `location` is valid only while opening */
    store_listener listener;
    batcher batchers[STORE_BATCHER_LIMIT];
    batcher *routes[REQUEST_KINDS];
    atomic_size_t unanswered; /* requests, and calls of the listener that may yet queue some */
    atomic_bool closing;
    atomic_bool ready;

    histogram batch_sizes;
    histogram batch_times;
    counter failures;
    counter conflicts;
    counter removals[REMOVAL_CAUSES];
    counter games;
    counter bytes;
};

extern const store_backend sqlite_backend;
extern const store_backend postgres_backend;

/* Calls `done` for each request of a batch that took `elapsed_us` to serve. */
void store_answer(store *db, store_request *batch, int64_t elapsed_us);

/* Calls the listener's `changed`, unless the store is closing and could not serve what it asks. */
void store_report_change(store *db, const id *game);

/* Say whether writes succeed. Each change of state is logged, once. */
void store_report_outage(store *db, const char *cause);
void store_report_recovery(store *db);

void store_report_usage(store *db, store_usage usage);

/* How far `usage` is past each limit: zero or less where it is within. */
store_usage store_excess(const store *db, store_usage usage);

static inline bool store_is_over(store_usage excess)
{
    return excess.games > 0 || excess.bytes > 0;
}

/* Counts the removal of a game of `size` bytes against an excess. */
static inline void store_deduct(store_usage *excess, int64_t size)
{
    excess->games--;
    excess->bytes -= size + STORE_GAME_OVERHEAD;
}

/* Empties a listing and gives it room for its largest answer; false if there is no memory. */
bool store_prepare_listing(store_listing *listing);

#endif
