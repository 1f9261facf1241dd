#include "store/sqlite/pending.h"

#include "base/prefetch.h"

#include <stdlib.h>

static size_t bucket_of(const id *game)
{
    return id_hash(game) % PENDING_BUCKETS;
}

pending_game *pending_find(const pending_set *set, const id *game)
{
    pending_game *pending = set->buckets[bucket_of(game)];

    while (pending && !id_equal(&pending->game, game))
        pending = pending->next_in_bucket;
    return pending;
}

/* Each pass follows the pointers that the one before has asked for. */
void pending_prefetch(const pending_set *set, const id *games, size_t count)
{
    for (size_t i = 0; i < count; i++)
        prefetch(&set->buckets[bucket_of(&games[i])], 1);
    for (size_t i = 0; i < count; i++)
        prefetch(set->buckets[bucket_of(&games[i])], sizeof(pending_game));
    for (size_t i = 0; i < count; i++) {
        const pending_game *pending = pending_find(set, &games[i]);

        if (pending && pending->added.data)
            prefetch(pending->added.data + pending->added.size, 1);
    }
}

pending_game *pending_add(pending_set *set, const id *game)
{
    pending_game **bucket = &set->buckets[bucket_of(game)];
    pending_game *pending = malloc(sizeof *pending);

    if (!pending)
        return NULL;
    *pending = (pending_game){.game = *game, .next_in_bucket = *bucket};
    *bucket = pending;
    LIST_APPEND(&set->queue, pending, in_queue);
    return pending;
}

static void unlist(pending_set *set, pending_game *pending)
{
    if (pending->is_stuck)
        LIST_REMOVE(&set->stuck, pending, in_queue);
    else
        LIST_REMOVE(&set->queue, pending, in_queue);
}

void pending_hurry(pending_set *set, pending_game *pending)
{
    if (pending->is_stuck)
        return;
    unlist(set, pending);
    pending->urgent = true;
    LIST_PREPEND(&set->queue, pending, in_queue);
}

void pending_set_aside(pending_set *set, pending_game *pending)
{
    unlist(set, pending);
    pending->is_stuck = true;
    LIST_APPEND(&set->stuck, pending, in_queue);
}

void pending_remove(pending_set *set, pending_game *pending)
{
    pending_game **link = &set->buckets[bucket_of(&pending->game)];

    while (*link != pending)
        link = &(*link)->next_in_bucket;
    *link = pending->next_in_bucket;
    unlist(set, pending);
    buffer_free(&pending->added);
    free(pending);
}

void pending_clear(pending_set *set)
{
    for (size_t i = 0; i < PENDING_BUCKETS; i++) {
        for (pending_game *pending = set->buckets[i], *next; pending; pending = next) {
            next = pending->next_in_bucket;
            pending_remove(set, pending);
        }
    }
}
