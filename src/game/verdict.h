/* What a win is worth, as far as the game alone can tell. */
#ifndef GAME_VERDICT_H
#define GAME_VERDICT_H

#include "game/snapshot.h"

/* `max_speed` is in 3BV a second; 0 is no limit. */
bool verdict_earns_record(const snapshot *game, double max_speed);

#endif
