#include "api/reply/render.h"

#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/reply/render_challenge.h"
#include "base/clock.h"
#include "game/verdict.h"

enum {
    /* Enough for the members of an owned game that has ended, so that one allocation serves. */
    STATE_MEMBERS_SIZE = 1000,
    ROW_PUNCTUATION_SIZE = 3,
};

void render_id(buffer *out, const char *key, const id *value)
{
    char text[ID_TEXT_LENGTH + 1];

    id_format(value, text);
    emit_plain(out, key, text, ID_TEXT_LENGTH);
}

void render_time(buffer *out, const char *key, int64_t time_ms)
{
    char text[CLOCK_TEXT_SIZE];

    clock_format(time_ms, text);
    emit_name(out, key, text);
}

void render_cell_members(buffer *out, ms_cell cell)
{
    emit_integer(out, "row", cell.row);
    emit_integer(out, "col", cell.col);
}

void render_cell(buffer *out, const char *key, ms_cell cell)
{
    emit_open(out, key, '{');
    render_cell_members(out, cell);
    emit_close(out, '}');
}

void render_proof_members(buffer *out, const ms_proof *proof)
{
    emit_name(out, "reason", reason_names[proof->reason]);
    emit_open(out, "because", '[');
    for (int i = 0; i < proof->because_count; i++)
        render_cell(out, NULL, proof->because[i]);
    emit_close(out, ']');
}

void render_move_members(buffer *out, const ms_move *move)
{
    emit_name(out, "action", action_names[move->action]);
    if (move->action == MS_RESIGN) {
        emit_null(out, "row");
        emit_null(out, "col");
    } else {
        render_cell_members(out, move->cell);
    }
}

void render_change(buffer *out, ms_view view, int index)
{
    ms_cell cell = ms_size_cell(view.size, index);

    emit_open(out, NULL, '[');
    emit_integer(out, NULL, cell.row);
    emit_integer(out, NULL, cell.col);
    emit_plain(out, NULL, &view.cells[index], 1);
    emit_close(out, ']');
}

const char *render_number_hint(ms_number_hint hint)
{
    static const char *const hints[] = {
        [MS_NUMBER_UP] = "UP 👍",
        [MS_NUMBER_DOWN] = "DOWN 👎",
        [MS_NUMBER_CORRECT] = "CORRECT 🎉",
    };

    return hints[hint];
}

static void add_identity(buffer *out, const scene *shown, const ms_state *state)
{
    const ms_setup *setup = ms_game_setup(shown->game->minesweeper);

    if (shown->audience->is_player)
        render_id(out, "gameId", &shown->audience->game_id);
    render_id(out, "watchId", &shown->audience->watch_id);
    emit_name(out, "game", game_kind_names[GAME_MINESWEEPER]);
    emit_text(out, "player", shown->game->player[0] ? shown->game->player : NULL);
    if (shown->game->owner.exists)
        render_id(out, "accountId", &shown->game->owner.account);
    emit_name(out, "difficulty", difficulty_name(setup->difficulty));
    emit_integer(out, "rows", setup->size.rows);
    emit_integer(out, "cols", setup->size.cols);
    emit_integer(out, "mines", setup->size.mines);
    emit_bool(out, "noGuess", setup->no_guess);
    emit_bool(out, "ranked", state->ranked);
}

static void add_attempt(buffer *out, const scene *shown, const sight *seen)
{
    if (scene_names_challenge(shown, seen))
        render_challenge_id(out, "challengeId", &shown->game->attempt.challenge);
    emit_integer(out, "boardNumber", shown->game->attempt.board);
    render_time(out, "closesAt", seen->closes_ms);
    emit_bool(out, "sealed", seen->is_sealed);
    if (verdict_is_too_fast_for_daily(shown->game))
        emit_bool(out, "tooFast", true);
}

static void add_progress(buffer *out, const ms_state *state)
{
    emit_name(out, "status", status_names[state->status]);
    emit_integer(out, "version", state->version);
    if (state->version == 0) {
        emit_null(out, "lastMove");
    } else {
        emit_open(out, "lastMove", '{');
        render_move_members(out, &state->last_move);
        emit_close(out, '}');
    }
    emit_integer(out, "minesLeft", state->mines_left);
    emit_integer(out, "opened", state->opened);
    emit_integer(out, "progress", state->progress);
    emit_integer(out, "score", state->score);
    emit_integer(out, "hintsLeft", state->hints_left);
    emit_integer(out, "elapsedMs", state->elapsed_ms);
}

static void add_board(buffer *out, ms_view view)
{
    size_t cols = (size_t)view.size.cols;

    emit_open(out, "board", '[');
    for (size_t row = 0; row < (size_t)view.size.rows; row++)
        emit_plain(out, NULL, view.cells + row * cols, cols);
    emit_close(out, ']');
}

static void add_changes(buffer *out, ms_view view, ms_view earlier)
{
    emit_open(out, "changes", '[');
    for (int index = 0; index < ms_size_cells(view.size); index++) {
        if (view.cells[index] != earlier.cells[index])
            render_change(out, view, index);
    }
    emit_close(out, ']');
}

static void add_hint(buffer *out, ms_cell cell, const ms_proof *proof)
{
    emit_open(out, "hint", '{');
    render_cell_members(out, cell);
    if (proof)
        render_proof_members(out, proof);
    emit_close(out, '}');
}

static void add_result(buffer *out, const snapshot *game, const ms_stats *stats, int64_t elapsed_ms)
{
    emit_open(out, "stats", '{');
    emit_integer(out, "bbbv", stats->bbbv);
    emit_integer(out, "bbbvSolved", stats->bbbv_solved);
    emit_integer(out, "openings", stats->openings);
    emit_integer(out, "islands", stats->islands);
    emit_integer(out, "clicks", stats->clicks);
    emit_integer(out, "usefulClicks", ms_game_useful_clicks(game->minesweeper));
    emit_bool(out, "flagless", ms_game_is_flagless(game->minesweeper));
    if (elapsed_ms == 0)
        emit_null(out, "bbbvPerSecond");
    else
        emit_real(out, "bbbvPerSecond", stats->bbbv_solved * 1000.0 / (double)elapsed_ms);
    /* No game ends without a dig, so there is at least one click. */
    emit_real(out, "efficiency", (double)stats->bbbv_solved / stats->clicks);
    emit_close(out, '}');
}

static void add_verdicts(buffer *out, const snapshot *won)
{
    verdict for_record = verdict_for_record(won);

    if (for_record == VERDICT_COUNTS) {
        emit_open(out, "record", '{');
        emit_integer(out, "rank", won->record_rank);
        emit_close(out, '}');
    } else if (for_record != VERDICT_UNRANKED) {
        emit_name(out, "noRecord", verdict_names[for_record]);
    }
    if (won->owner.exists) {
        verdict for_leaderboard = verdict_for_leaderboard(won);

        emit_open(out, "leaderboard", '{');
        emit_bool(out, "counted", for_leaderboard == VERDICT_COUNTS);
        if (for_leaderboard != VERDICT_COUNTS)
            emit_name(out, "reason", verdict_names[for_leaderboard]);
        emit_close(out, '}');
    }
}

static void add_message(buffer *out, const scene *shown)
{
    buffer sentence = {0};

    render_message(&sentence, shown);
    if (sentence.size > 0)
        emit_text(out, "message", buffer_text(&sentence));
    out->failed |= sentence.failed;
    buffer_free(&sentence);
}

void render_state_members(buffer *out, const scene *shown)
{
    ms_state state = snapshot_state(shown->game, shown->now_ms);
    sight seen = scene_sight(shown, shown->game);

    add_identity(out, shown, &state);
    if (shown->game->attempt.exists)
        add_attempt(out, shown, &seen);
    add_progress(out, &state);
    if (shown->game->is_paused)
        emit_bool(out, "paused", true);
    if (shown->changed_from)
        add_changes(out, seen.view, scene_sight(shown, shown->changed_from).view);
    else
        add_board(out, seen.view);

    if (shown->applied > 0)
        emit_integer(out, "applied", shown->applied);
    if (shown->change == CHANGE_HINT)
        add_hint(out, state.last_move.cell, shown->proof);
    if (seen.stats)
        add_result(out, shown->game, seen.stats, state.elapsed_ms);
    if (state.status == MS_WON)
        add_verdicts(out, shown->game);
    add_message(out, shown);
}

static void add_number_members(buffer *out, const scene *shown)
{
    const ms_number *number = &shown->game->number;

    if (shown->change == CHANGE_GUESS) {
        emit_text(out, "hint", render_number_hint(number->hint));
        emit_integer(out, "attempts", number->attempts);
        return;
    }
    add_message(out, shown);
    if (shown->audience->is_player)
        render_id(out, "gameId", &shown->audience->game_id);
    emit_name(out, "game", game_kind_names[GAME_NUMBER]);
    if (shown->change != CHANGE_START_NUMBER) {
        emit_name(out, "status", status_names[snapshot_status(shown->game)]);
        emit_integer(out, "attempts", number->attempts);
        emit_text(out, "hint", render_number_hint(number->hint));
    }
}

static size_t usual_size(const scene *shown)
{
    if (shown->game->kind == GAME_NUMBER || shown->changed_from)
        return STATE_MEMBERS_SIZE;

    ms_size size = ms_game_setup(shown->game->minesweeper)->size;
    return STATE_MEMBERS_SIZE + (size_t)size.rows * (size_t)(size.cols + ROW_PUNCTUATION_SIZE);
}

void render_state(buffer *out, const scene *shown)
{
    if (!buffer_reserve(out, usual_size(shown)))
        return;
    emit_open(out, NULL, '{');
    if (shown->game->kind == GAME_NUMBER)
        add_number_members(out, shown);
    else
        render_state_members(out, shown);
    emit_close(out, '}');
}
