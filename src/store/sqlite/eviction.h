/* Which games go, and when. Each call is part of a journal's transaction. */
#ifndef STORE_SQLITE_EVICTION_H
#define STORE_SQLITE_EVICTION_H

#include "store/sqlite/journal.h"

/* Up to STORE_SLICE games that are removed in one go. */
typedef struct sweep {
    store *owner;
    journal *games;
    int removed[REMOVAL_CAUSES];
} sweep;

/* Removes games whose time is up. Returns whether more may be waiting. */
bool sweep_expired(sweep *work);

/*
 * Evicts games until `wanted` more would be within the limits. Returns false if it ran out of games
 * that may go, and sets `*more` if it stopped at the end of a slice instead.
 */
bool sweep_for_room(sweep *work, store_usage wanted, bool *more);

#endif
