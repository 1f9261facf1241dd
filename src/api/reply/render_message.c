/* Chooses what to say to the player about a state. */
#include "api/reply/messages.h"
#include "api/reply/render.h"

enum {
    MAX_CLUES_SAID = 12
};

static void say(buffer *out, const scene *shown, message sentence)
{
    if (out->size > 0)
        buffer_add_char(out, ' ');
    buffer_add_text(out, message_text(shown->audience->language, sentence));
}

static void explain_hint(buffer *out, const scene *shown)
{
    static const message reasons[] = {
        [MS_REASON_SINGLE] = MESSAGE_HINT_SINGLE, [MS_REASON_PAIR] = MESSAGE_HINT_PAIR,
        [MS_REASON_SEARCH] = MESSAGE_HINT_SEARCH, [MS_REASON_COUNT] = MESSAGE_HINT_COUNT,
        [MS_REASON_GUESS] = MESSAGE_HINT_GUESS,
    };
    const ms_proof *proof = shown->proof;
    ms_view view = scene_sight(shown, shown->game).view;

    say(out, shown, reasons[proof->reason]);
    if (proof->because_count == 0)
        return;

    say(out, shown, MESSAGE_HINT_CLUES);
    for (int i = 0; i < proof->because_count && i < MAX_CLUES_SAID; i++) {
        buffer_add_text(out, i > 0 ? ", " : " ");
        buffer_add_char(out, view.cells[ms_size_index(view.size, proof->because[i])]);
    }
    buffer_add_text(out, proof->because_count > MAX_CLUES_SAID ? "…" : ".");
}

void render_message(buffer *out, const scene *shown)
{
    if (shown->change == CHANGE_START_NUMBER)
        say(out, shown, MESSAGE_STARTED_NUMBER);
    if (shown->game->kind == GAME_NUMBER)
        return;

    const ms_game *game = shown->game->minesweeper;
    ms_state state = snapshot_state(shown->game, shown->now_ms);
    const game_attempt *attempt = &shown->game->attempt;
    if (shown->change == CHANGE_START && attempt->exists)
        say(out, shown, MESSAGE_STARTED_ATTEMPT);
    else if (shown->change == CHANGE_START && state.version > 0)
        say(out, shown, MESSAGE_STARTED_AGAIN);
    else if (shown->change == CHANGE_START)
        say(out, shown, ms_game_is_laid(game) ? MESSAGE_STARTED_ON_LAYOUT : MESSAGE_STARTED);
    else if (shown->proof)
        explain_hint(out, shown);
    else if (shown->change == CHANGE_HINT)
        say(out, shown, MESSAGE_HINT);
    else if (shown->change == CHANGE_PAUSE)
        say(out, shown, MESSAGE_PAUSED);

    if (state.status == MS_WON)
        say(out, shown, MESSAGE_WON);
    else if (state.status == MS_LOST && attempt->exists &&
             shown->game->active_ms >= attempt->closes_ms)
        say(out, shown, MESSAGE_OUT_OF_TIME);
    else if (state.status == MS_LOST)
        say(out, shown, state.last_move.action == MS_RESIGN ? MESSAGE_RESIGNED : MESSAGE_LOST);
}
