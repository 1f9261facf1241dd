/* An ended game of Minesweeper, read whole from its history. */
#ifndef GAME_REPLAY_H
#define GAME_REPLAY_H

#include "base/buffer.h"
#include "game/snapshot.h"

#include <minesweeper/formats.h>

typedef struct stored_replay {
    ms_replay whole;

    /* What `whole` points into. */
    snapshot *game;
    ms_layout *layout;
    buffer moves;
} stored_replay;

/* stored_replay_free() follows, whatever the result. */
ms_error stored_replay_read(stored_replay *replay, const buffer *history);
void stored_replay_free(stored_replay *replay);

/* The version at which its first cell was open; if its first dig hit a mine, the one before. */
ms_error stored_replay_find_opening(const stored_replay *replay, int *version);

#endif
