/*
 * What one server knows of a race that is being followed: its rows as last read, and a watcher on
 * each game in play. All of it is the ticker's alone (see races.c), unless marked.
 */
#ifndef SESSION_HUB_H
#define SESSION_HUB_H

#include "session/races.h"

typedef enum look_state {
    LOOK_IDLE,
    LOOK_QUEUED, /* the store's thread has `looked` */
    LOOK_DONE,
} look_state;

typedef struct race_rows {
    bool exists;
    challenge race;
    buffer rows;
} race_rows;

typedef struct hub {
    id race;
    sessions *games;
    race_describer *describe;

    /* Any thread's. */
    atomic_bool is_stale;  /* the tables have changed */
    atomic_bool has_moves; /* a watcher has news */
    _Atomic uint64_t looks_begun;

    store_task look;
    _Atomic look_state look_state;
    int64_t looked_ms;
    uint64_t looks_taken; /* the number of the one that `known` is from */
    race_rows looked, known;
    LIST_OF(racer) racers;
    challenge_phase phase;
    bool has_changed; /* perhaps, since it was last described */
    int64_t told_ms;

    /* Guarded by the lock of the races. */
    LIST_LINK(hub) link;
    struct hub *next_in_bucket;
    LIST_OF(race_reader) readers;
    buffer description;
    bool has_ended;
} hub;

/* Takes in what has arrived, and asks for what is due. */
void hub_refresh(hub *self, int64_t now_ms);

/* Whether a description would be whole, and not one that is about to be corrected. */
bool hub_is_ready(const hub *self, int64_t now_ms);

/* Whether the race has gone, or closed so long ago that nothing more is to be told. */
bool hub_is_over(const hub *self, int64_t now_ms);

void hub_describe(hub *self, int64_t now_ms, buffer *out);

/* No look may be queued. */
void hub_free(hub *self);

#endif
