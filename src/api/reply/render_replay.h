/* An ended game with its mines and all its moves, as JSON and as text. */
#ifndef API_REPLY_RENDER_REPLAY_H
#define API_REPLY_RENDER_REPLAY_H

#include "api/reply/render.h"

#include <minesweeper/formats.h>

/* `end` is the game's last state. These play the game again, and fail as ms_game_play() does. */
ms_error render_replay(buffer *out, const scene *end, const ms_replay *replay);
ms_error render_replay_text(buffer *out, const scene *end, const ms_replay *replay);

#endif
