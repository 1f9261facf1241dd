/*
 * The stored form of a game: a run of entries, to which each change appends. Layouts and hints are
 * written out, so reading a game back needs neither the generator nor the solver that made it.
 * docs/storage.md gives the bytes.
 */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include "base/buffer.h"
#include "game/snapshot.h"

/* The first entry: `game` as just set up. */
void history_add_start(buffer *out, const snapshot *game);

void history_add_layout(buffer *out, const ms_layout *layout);
void history_add_player(buffer *out, const char *player);
void history_add_owner(buffer *out, const game_owner *owner);
void history_add_attempt(buffer *out, const game_attempt *attempt);
void history_add_too_fast(buffer *out, int lists);
void history_add_unranking(buffer *out);

/* `wait_ms` is the time since the game was last active. A flag's mark is never a cycle. */
void history_add_move(buffer *out, const ms_move *move, int64_t wait_ms);
void history_add_pause(buffer *out, int64_t wait_ms);
void history_add_guess(buffer *out, int guess, int64_t wait_ms);

/* Whether playing it through may take too long for a thread that others wait for. */
bool history_is_heavy(const void *bytes, size_t size);

/*
 * Plays a history through; MS_ERR_INVALID if it is damaged or from a newer release. Unless `moves`
 * is NULL, each ms_move is added to it, with its time on the game's clock.
 */
ms_error history_read(const void *bytes, size_t size, snapshot **game, buffer *moves);

#endif
