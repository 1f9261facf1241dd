#include "store/sqlite/pending.h"

#include <stdlib.h>

static size_t bucket_of(const id *game)
{
    return id_hash(game) % PENDING_BUCKETS;
}

void pending_init(pending_set *set)
{
    TAILQ_INIT(&set->queue);
}

pending_game *pending_find(const pending_set *set, const id *game)
{
    pending_game *pending = LIST_FIRST(&set->buckets[bucket_of(game)]);

    while (pending && !id_equal(&pending->game, game))
        pending = LIST_NEXT(pending, in_bucket);
    return pending;
}

pending_game *pending_add(pending_set *set, const id *game)
{
    pending_game *pending = malloc(sizeof *pending);

    if (!pending)
        return NULL;
    *pending = (pending_game){.game = *game};
    LIST_INSERT_HEAD(&set->buckets[bucket_of(game)], pending, in_bucket);
    TAILQ_INSERT_TAIL(&set->queue, pending, in_queue);
    return pending;
}

void pending_hurry(pending_set *set, pending_game *pending)
{
    pending->urgent = true;
    TAILQ_REMOVE(&set->queue, pending, in_queue);
    TAILQ_INSERT_HEAD(&set->queue, pending, in_queue);
}

void pending_remove(pending_set *set, pending_game *pending)
{
    LIST_REMOVE(pending, in_bucket);
    TAILQ_REMOVE(&set->queue, pending, in_queue);
    buffer_free(&pending->added);
    free(pending);
}

void pending_clear(pending_set *set)
{
    for (pending_game *pending = pending_first(set), *next; pending; pending = next) {
        next = TAILQ_NEXT(pending, in_queue);
        pending_remove(set, pending);
    }
}
