/* The games that have changes in the journal alone: a hash table, and a queue for folding. */
#ifndef STORE_SQLITE_PENDING_H
#define STORE_SQLITE_PENDING_H

#include "base/buffer.h"
#include "base/id.h"
#include "base/list.h"

/* What is to become of a game in memory, if the transaction in hand commits. */
typedef enum pending_fate {
    FATE_UNTOUCHED,
    FATE_LOOKED_AT,
    FATE_CHANGED,   /* by `commit` */
    FATE_FORGOTTEN, /* its row is up to date, or gone */
} pending_fate;

typedef struct pending_game {
    id game;
    struct pending_game *next_in_bucket;
    uint32_t revision;
    int moves;
    int64_t active_ms;
    bool ended;
    bool urgent;           /* expiry or eviction may want it, so it goes to the head of the queue */
    bool is_stuck;         /* it cannot be folded, so it is in `stuck` and not in `queue` */
    bool has_lost_changes; /* to damage in the journal */
    buffer added;          /* what its row lacks */

    pending_fate fate;
    const struct store_commit *commit;
    struct pending_game *next_touched;

    int64_t row; /* its number in `games`, or 0 if it has none yet */
    uint32_t row_revision;
    int64_t row_size;
    int64_t since_position; /* of its first entry that is not folded */
    int64_t since_ms;
    LIST_LINK(pending_game) in_queue;
} pending_game;

enum {
    PENDING_BUCKETS = 1 << 16 /* the journal's limit keeps chains short */
};

/* A zeroed set is empty. */
typedef struct pending_set {
    LIST_OF(pending_game) queue; /* the urgent ones, then the others by `since_position` */
    LIST_OF(pending_game) stuck;
    pending_game *buckets[PENDING_BUCKETS];
} pending_set;

pending_game *pending_find(const pending_set *set, const id *game);

/* Brings what changes to these games will touch into the CPU's cache. */
void pending_prefetch(const pending_set *set, const id *games, size_t count);

/* Adds a zeroed game at the tail of the queue; NULL if there is no memory. */
pending_game *pending_add(pending_set *set, const id *game);

void pending_hurry(pending_set *set, pending_game *pending);
void pending_set_aside(pending_set *set, pending_game *pending);
void pending_remove(pending_set *set, pending_game *pending);
void pending_clear(pending_set *set);

static inline pending_game *pending_first(const pending_set *set)
{
    return set->queue.first;
}

#endif
