/* Which games become records. */
#ifndef SESSION_RECORD_H
#define SESSION_RECORD_H

#include "game/snapshot.h"

/* `max_speed` is in 3BV a second; 0 is no limit. */
bool record_is_earned(const snapshot *game, double max_speed);

/* The record of such a game, for the caller to free(); NULL when out of memory. */
store_record *record_new(const id *watch_id, const snapshot *game);

#endif
