/* A game's state, as JSON and as text. It reads the player's view, never the mines. */
#ifndef API_REPLY_RENDER_H
#define API_REPLY_RENDER_H

#include "base/buffer.h"
#include "base/id.h"
#include "game/change.h"
#include "game/sight.h"

/* Who a reply is for. */
typedef struct audience {
    int language;
    bool is_player; /* gave `game_id`, and so may be shown it */
    id game_id;
    id watch_id;
    int64_t closed_early_ms; /* see sight.h */
} audience;

/* A state, and what led to it. All after `now_ms` may be left zero. */
typedef struct scene {
    const audience *audience;
    const snapshot *game;
    int64_t now_ms;
    change_kind change;
    const ms_proof *proof;        /* of an explained hint */
    int applied;                  /* of a batch */
    const snapshot *changed_from; /* to list the cells that differ in place of the board */
} scene;

/* All that the scene may show of a game of Minesweeper. Every format goes by this. */
static inline sight scene_sight(const scene *shown, const snapshot *game)
{
    return sight_of(game, (viewpoint){shown->now_ms, shown->audience->closed_early_ms});
}

/* A link to a challenge that is still open lets anyone in, so it is not for watchers. */
static inline bool scene_names_challenge(const scene *shown, const sight *seen)
{
    return shown->audience->is_player || seen->is_closed;
}

void render_state(buffer *out, const scene *shown);
void render_state_text(buffer *out, const scene *shown);

/* The members of a Minesweeper state, for an object that has more. */
void render_state_members(buffer *out, const scene *shown);

/* The sentence for the player, if the scene has one; `out` stays empty otherwise. */
void render_message(buffer *out, const scene *shown);

/* Pieces that several replies share. */
void render_id(buffer *out, const char *key, const id *value);
void render_time(buffer *out, const char *key, int64_t time_ms);
void render_cell_members(buffer *out, ms_cell cell);
void render_cell(buffer *out, const char *key, ms_cell cell);
void render_proof_members(buffer *out, const ms_proof *proof);
void render_move_members(buffer *out, const ms_move *move);
void render_change(buffer *out, ms_view view, int index);
void render_proof_text(buffer *out, const ms_proof *proof);

/* NULL before the first guess. */
const char *render_number_hint(ms_number_hint hint);

#endif
