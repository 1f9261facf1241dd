/*
 * Tells other replicas which games have changed, and hears the same from them, on a thread and a
 * connection of its own. Notices only wake watchers, so nothing is lost with one but time.
 */
#ifndef STORE_POSTGRES_NOTICES_H
#define STORE_POSTGRES_NOTICES_H

#include "store/store.h"

typedef struct pg_notices pg_notices;

/* Returns once it is listening. `url` must outlive it. */
pg_notices *pg_notices_start(store *owner, const char *url, failure *why);

/* Sends what is waiting, then stops. Takes NULL. */
void pg_notices_stop(pg_notices *notices);

/* Queues a notice of each game in an array of ids. From any thread. */
void pg_notices_post(pg_notices *notices, const buffer *ids);

#endif
