#include "game/change.h"

#include "base/clock.h"
#include "game/history.h"
#include "game/replay.h"
#include "game/verdict.h"

void draft_clear(draft *result)
{
    snapshot_release(result->game);
    buffer_free(&result->history);
    ms_proof_free(result->proof);
    ms_analysis_free(result->analysis);
    *result = (draft){0};
}

change change_resignation(void)
{
    static ms_move resign = {.action = MS_RESIGN};

    return (change){.kind = CHANGE_MOVES, .moves = &resign, .move_count = 1};
}

bool change_is_heavy(const change *wanted, const snapshot *game)
{
    if (wanted->source)
        return true;
    if (!game || game->kind != GAME_MINESWEEPER || wanted->kind == CHANGE_PLAYER)
        return false;

    bool may_generate =
        ms_game_setup(game->minesweeper)->no_guess && !ms_game_is_laid(game->minesweeper);
    return may_generate || wanted->explain || wanted->kind == CHANGE_ANALYSIS ||
           snapshot_cells(game) > LIGHT_BOARD_CELLS;
}

/* ---- Steps, each of which keeps the draft's game and its history alike ---- */

/* Moves the game's time on to now, never back, and returns by how much. */
static int64_t advance_time(snapshot *game, int64_t now_ms)
{
    int64_t wait_ms = now_ms > game->active_ms ? now_ms - game->active_ms : 0;

    snapshot_wake(game, game->active_ms + wait_ms);
    return wait_ms;
}

static ms_error name_player(draft *next, const char player[PLAYER_SIZE])
{
    if (strcmp(next->game->player, player) == 0)
        return MS_OK;
    if (next->game->namings >= CHANGE_NAMING_LIMIT)
        return MS_ERR_MOVE_LIMIT;

    next->game->namings++;
    memcpy(next->game->player, player, PLAYER_SIZE);
    history_add_player(&next->history, player);
    return MS_OK;
}

static void unrank(draft *next)
{
    if (ms_game_state(next->game->minesweeper, next->game->active_ms).ranked) {
        ms_game_unrank(next->game->minesweeper);
        history_add_unranking(&next->history);
    }
}

static ms_error note_layout(draft *next)
{
    ms_layout *layout;
    ms_error error = ms_game_layout(next->game->minesweeper, &layout);

    if (error)
        return error;
    history_add_layout(&next->history, layout);
    ms_layout_free(layout);
    return MS_OK;
}

static ms_error play(draft *next, ms_move move, int64_t now_ms)
{
    ms_game *game = next->game->minesweeper;
    bool was_laid = ms_game_is_laid(game);

    if (now_ms < next->game->active_ms - CLOCK_TOLERANCE_MS)
        unrank(next);
    int64_t wait_ms = advance_time(next->game, now_ms);
    move.at_ms = snapshot_clock_ms(next->game, next->game->active_ms);

    ms_error error = snapshot_play(next->game, &move);
    if (error == MS_ERR_NEEDS_LAYOUT) {
        error = ms_no_guess_lay(game, move.cell);
        if (!error)
            error = snapshot_play(next->game, &move);
    }
    if (!error && !was_laid && ms_game_is_laid(game))
        error = note_layout(next);
    if (error)
        return error;

    ms_move played = ms_game_state(game, move.at_ms).last_move;
    history_add_move(&next->history, &played, wait_ms);
    return snapshot_settle(next->game);
}

static ms_error set_up(draft *next, const ms_setup *setup, const ms_layout *layout,
                       const char player[PLAYER_SIZE])
{
    ms_error error = ms_game_new(setup, &next->game->minesweeper);
    if (error)
        return error;

    history_add_start(&next->history, next->game);
    error = name_player(next, player);
    if (error || !layout)
        return error;
    history_add_layout(&next->history, layout);
    return ms_game_lay(next->game->minesweeper, layout);
}

/* The source's moves are all made again at once, so the new game's clock starts from nothing. */
static ms_error take_over(const change *wanted, const stored_replay *source, draft *next,
                          int64_t now_ms)
{
    int opening;
    ms_error error = stored_replay_find_opening(source, &opening);
    if (error)
        return error;

    int version = wanted->at_version == AT_OPENING ? opening : wanted->at_version;
    if (version >= snapshot_version(source->game)) {
        next->move_index = snapshot_version(source->game);
        return MS_ERR_GAME_OVER;
    }

    ms_setup setup = *source->whole.setup;
    setup.key = wanted->setup.key;
    setup.unranked = true;
    setup.no_guess &= version >= opening; /* the promise holds only from that first dig */
    error = set_up(next, &setup, source->layout, wanted->player);
    for (int i = 0; !error && i < version; i++)
        error = play(next, source->whole.moves[i], now_ms);
    return error;
}

/* ---- The changes ---- */

static ms_error start_again(const change *wanted, draft *next, int64_t now_ms)
{
    stored_replay source;
    ms_error error = stored_replay_read(&source, wanted->source);

    if (!error)
        error = take_over(wanted, &source, next, now_ms);
    stored_replay_free(&source);
    return error;
}

static ms_error apply_start(const change *wanted, draft *next, int64_t now_ms)
{
    ms_error error = wanted->source ? start_again(wanted, next, now_ms)
                                    : set_up(next, &wanted->setup, wanted->layout, wanted->player);

    next->game->owner = wanted->owner;
    if (wanted->owner.exists)
        history_add_owner(&next->history, &wanted->owner);
    if (error || !wanted->attempt.exists)
        return error;

    next->game->attempt = wanted->attempt;
    history_add_attempt(&next->history, &wanted->attempt);
    return play(next, (ms_move){.action = MS_DIG, .cell = wanted->first_dig}, now_ms);
}

static int moves_left(const snapshot *game)
{
    int by_size = MS_MOVES_PER_CELL * snapshot_cells(game);

    return (by_size > MS_MOVE_LIMIT ? by_size : MS_MOVE_LIMIT) - snapshot_version(game);
}

static ms_error apply_moves(const change *wanted, draft *next, int64_t now_ms)
{
    const snapshot *game = next->game;
    ms_error error;

    /*
     * Met on the way, the limit would show that the digs before it are safe, and undo them. Without
     * an owner, programs written for 1.0.0 may rely on a batch that ends the game in time.
     */
    if (game->owner.exists && !snapshot_has_ended(game) && wanted->move_count > 1 &&
        wanted->move_count > moves_left(game)) {
        next->move_index = moves_left(game);
        return MS_ERR_MOVE_LIMIT;
    }
    do {
        error = play(next, wanted->moves[next->move_index], now_ms);
    } while (!error && ++next->move_index < wanted->move_count && !snapshot_has_ended(next->game));
    return error;
}

static ms_error prove_safe_cell(draft *next)
{
    ms_view view = ms_game_view(next->game->minesweeper);
    ms_random random;

    ms_game_random(next->game->minesweeper, &random);
    return ms_view_prove(&view, &random, &next->proof);
}

static ms_error apply_hint(const change *wanted, draft *next, int64_t now_ms)
{
    ms_move hint = {.action = MS_HINT};
    ms_error error = ms_game_check_action(next->game->minesweeper, MS_HINT);

    if (!error && wanted->explain)
        error = prove_safe_cell(next);
    if (error)
        return error;

    if (next->proof && next->proof->reason != MS_REASON_GUESS)
        hint.cell = next->proof->cell;
    else
        error = ms_game_pick_hint(next->game->minesweeper, &hint.cell);
    return error ? error : play(next, hint, now_ms);
}

static ms_error apply_player(const change *wanted, draft *next, int64_t now_ms)
{
    (void)now_ms;
    return name_player(next, wanted->player);
}

/* Takes the game out of the records, as it must be before it is paused or analysed. */
static ms_error unrank_in_play(draft *next)
{
    if (snapshot_has_ended(next->game))
        return MS_ERR_GAME_OVER;
    if (snapshot_status(next->game) == MS_READY)
        return MS_ERR_NOT_STARTED;
    unrank(next);
    return MS_OK;
}

static ms_error apply_unranking(const change *wanted, draft *next, int64_t now_ms)
{
    (void)wanted;
    (void)now_ms;
    return unrank_in_play(next);
}

static ms_error apply_close(const change *wanted, draft *next, int64_t now_ms)
{
    (void)wanted;
    (void)now_ms;
    return play(next, (ms_move){.action = MS_RESIGN}, next->game->attempt.closes_ms);
}

static ms_error apply_pause(const change *wanted, draft *next, int64_t now_ms)
{
    (void)wanted;
    ms_error error = unrank_in_play(next);
    if (error || next->game->is_paused)
        return error;

    history_add_pause(&next->history, advance_time(next->game, now_ms));
    next->game->is_paused = true;
    return MS_OK;
}

/* A change, not a read: the player sees the analysis only once the unranking is stored. */
static ms_error apply_analysis(const change *wanted, draft *next, int64_t now_ms)
{
    (void)wanted;
    (void)now_ms;
    ms_error error = unrank_in_play(next);
    if (error)
        return error;

    ms_view view = ms_game_view(next->game->minesweeper);
    return ms_view_analyze(&view, &next->analysis);
}

static ms_error apply_start_number(const change *wanted, draft *next, int64_t now_ms)
{
    (void)now_ms;
    next->game->number = ms_number_start(&wanted->setup.key);
    history_add_start(&next->history, next->game);
    return MS_OK;
}

static ms_error apply_guess(const change *wanted, draft *next, int64_t now_ms)
{
    history_add_guess(&next->history, wanted->guess, advance_time(next->game, now_ms));
    return ms_number_guess(&next->game->number, wanted->guess);
}

static const struct {
    game_kind game;
    ms_error (*apply)(const change *wanted, draft *next, int64_t now_ms);
} changes[] = {
    [CHANGE_START] = {GAME_MINESWEEPER, apply_start},
    [CHANGE_MOVES] = {GAME_MINESWEEPER, apply_moves},
    [CHANGE_HINT] = {GAME_MINESWEEPER, apply_hint},
    [CHANGE_PLAYER] = {GAME_MINESWEEPER, apply_player},
    [CHANGE_PAUSE] = {GAME_MINESWEEPER, apply_pause},
    [CHANGE_ANALYSIS] = {GAME_MINESWEEPER, apply_analysis},
    [CHANGE_UNRANK] = {GAME_MINESWEEPER, apply_unranking},
    [CHANGE_CLOSE] = {GAME_MINESWEEPER, apply_close},
    [CHANGE_START_NUMBER] = {GAME_NUMBER, apply_start_number},
    [CHANGE_GUESS] = {GAME_NUMBER, apply_guess},
};

/* The refusals that come before the rules', in the order that the API promises. */
static outcome check(const change *wanted, const snapshot *game, int64_t now_ms, draft *result)
{
    if (game->kind != changes[wanted->kind].game)
        return OUTCOME_WRONG_GAME;
    if (wanted->kind == CHANGE_PLAYER && game->owner.exists)
        return OUTCOME_OWNED;
    if (game->attempt.exists && (wanted->kind == CHANGE_HINT || wanted->kind == CHANGE_ANALYSIS ||
                                 wanted->kind == CHANGE_PAUSE))
        return OUTCOME_UNAIDED;

    for (int i = 0; i < wanted->move_count; i++) {
        result->error = ms_game_check_cell(game->minesweeper, wanted->moves[i].cell);
        if (result->error) {
            result->move_index = i;
            return OUTCOME_REFUSED;
        }
    }
    /* A close makes a move of its own, which a conflict would pass off as the player's. */
    if (snapshot_is_past_close(game, now_ms) && snapshot_has_ended(game))
        return OUTCOME_OK;
    if (wanted->has_version && wanted->version != snapshot_version(game))
        return OUTCOME_VERSION_CONFLICT;
    return OUTCOME_OK;
}

/* The limit may be another tomorrow, so the history says what it made of the win. */
static void judge_speed(draft *next, double max_speed)
{
    next->game->too_fast = verdict_judge_speed(next->game, max_speed);
    if (next->game->too_fast)
        history_add_too_fast(&next->history, next->game->too_fast);
}

outcome change_apply(const change *wanted, const snapshot *game, int64_t now_ms, draft *result)
{
    draft_clear(result);

    outcome checked = game ? check(wanted, game, now_ms, result) : OUTCOME_OK;
    if (checked != OUTCOME_OK)
        return checked;

    result->game = game ? snapshot_copy(game) : snapshot_new(changes[wanted->kind].game, now_ms);
    result->error =
        result->game ? changes[wanted->kind].apply(wanted, result, now_ms) : MS_ERR_MEMORY;
    if (!result->error && game && game->minesweeper && !snapshot_has_ended(game) &&
        snapshot_status(result->game) == MS_WON)
        judge_speed(result, wanted->max_speed);
    if (!result->error && result->history.failed)
        result->error = MS_ERR_MEMORY;
    return result->error ? OUTCOME_REFUSED : OUTCOME_OK;
}
