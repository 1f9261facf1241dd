#include "session/result.h"

#include "base/clock.h"
#include "base/container.h"
#include "game/history.h"
#include "session/internal.h"
#include "tables/bests.h"
#include "tables/entries.h"
#include "tables/owners.h"
#include "tables/records.h"
#include "tables/statistics.h"

static category category_of(const snapshot *game)
{
    const ms_setup *setup = ms_game_setup(game->minesweeper);

    return (category){setup->difficulty, setup->no_guess};
}

/* ---- Records ---- */

static bool may_be_record(const snapshot *game)
{
    return snapshot_status(game) == MS_WON && verdict_for_record(game) == VERDICT_LIST_FULL;
}

/* `owner` may be NULL. */
static void enter_record(session_call *call, sql *db, const account *owner)
{
    snapshot *game = call->draft.game;
    ms_state state = snapshot_state(game, game->active_ms);
    const char *player = owner ? owner->name : game->player;
    record earned = {
        .game = call->game,
        .category = category_of(game),
        .is_owned = game->owner.exists,
        .account = game->owner.account,
        .time_ms = state.elapsed_ms,
        .date_ms = game->active_ms,
        .score = state.score,
        .hints_used = MS_HINTS_PER_GAME - state.hints_left,
        .bbbv = game->stats.bbbv,
    };

    memcpy(earned.player, player, strlen(player) + 1);
    game->record_rank = records_enter(db, &earned, call->turn.games->options.max_records);
}

/* ---- Owned games ---- */

static void begin_play(session_call *call, sql *db)
{
    const snapshot *game = call->draft.game;
    ms_state state = snapshot_state(game, game->active_ms);
    account owner;

    if (!accounts_lock(db, &game->owner.account, &owner)) {
        call->outcome = OUTCOME_UNKNOWN_OWNER;
        sql_fail(db, SQL_DECLINED, "the account has gone");
        return;
    }

    play begun = {
        .game = call->game,
        .account = owner.id,
        .salt = call->change.salt,
        .category = category_of(game),
        .size = ms_game_setup(game->minesweeper)->size,
        .was_ranked = state.ranked,
        .status = state.status,
        .started_ms = game->active_ms,
        .attempt = game->attempt,
    };
    if (begun.attempt.exists && !entries_begin_attempt(db, &owner, &begun)) {
        call->outcome = OUTCOME_BUSY; /* its caller looks again, and so learns the reason */
        sql_fail(db, SQL_DECLINED, "the attempt has been overtaken");
        return;
    }
    owners_add(db, &call->game, &owner.id);
    plays_add(db, &begun);
    call->has_surplus = plays_have_unfinished_over(db, &owner.id, UNFINISHED_LIMIT);
}

/* Locks the account of a game's row, and reads both. False if the row is missing or finished. */
static bool lock_play(sql *db, const id *game, const id *account_id, account *owner, play *row)
{
    return accounts_lock(db, account_id, owner) && plays_find(db, game, row) &&
           row->status < MS_WON;
}

/* `game` is NULL if nothing is known of it but that it was lost. */
static void finish_play(sql *db, play *row, const snapshot *game)
{
    ms_state state = {.status = MS_LOST, .hints_left = MS_HINTS_PER_GAME};

    row->ended_ms = row->started_ms;
    if (game) {
        state = snapshot_state(game, game->active_ms);
        row->ended_ms = game->active_ms;
        row->bbbv = game->stats.bbbv;
        row->is_counted = row->was_ranked && state.status == MS_WON &&
                          verdict_for_leaderboard(game) == VERDICT_COUNTS;
    }
    row->status = state.status;
    row->time_ms = state.elapsed_ms;
    row->progress = state.progress;
    row->hints_used = MS_HINTS_PER_GAME - state.hints_left;
    plays_finish(db, row);
    if (row->attempt.exists)
        entries_end_attempt(db, row, game && verdict_is_too_fast_for_daily(game));
    if (row->was_ranked)
        statistics_count(db, &row->account, row->category, state.status == MS_WON && state.ranked);
}

/* An attempt's time runs on, or walking away from one would rank higher than resigning it. */
static void finish_as_resigned(sql *db, play *row, const snapshot *left)
{
    int64_t at_ms = left->attempt.exists ? clock_now_ms() : left->active_ms;
    change resigning =
        snapshot_is_overdue(left, at_ms) ? (change){.kind = CHANGE_CLOSE} : change_resignation();
    draft resigned = {0};
    outcome result = change_apply(&resigning, left, at_ms, &resigned);

    if (resigned.error == MS_ERR_MEMORY)
        sql_fail(db, SQL_REJECTED, "out of memory");
    finish_play(db, row, result == OUTCOME_OK ? resigned.game : NULL);
    draft_clear(&resigned);
}

bool result_write_abandoned(sql *db, const id *game, const buffer *history)
{
    snapshot *left = NULL;
    account owner;
    play row;

    if (!plays_find(db, game, &row) || !lock_play(db, game, &row.account, &owner, &row))
        return false;

    ms_error error = history_read(history->data, history->size, &left, NULL);
    if (error == MS_ERR_MEMORY)
        sql_fail(db, SQL_REJECTED, "out of memory");
    else if (!error && snapshot_has_ended(left))
        finish_play(db, &row, left);
    else if (row.status == MS_READY)
        plays_remove(db, game);
    else if (error)
        finish_play(db, &row, NULL);
    else
        finish_as_resigned(db, &row, left);
    snapshot_release(left);
    return row.attempt.exists;
}

void result_write_loss(sql *db, const id *game)
{
    buffer history = {0};

    owners_read_abandoned(db, game, &history);
    result_write_abandoned(db, game, &history);
    buffer_free(&history);
}

/* If they were left to upkeep, the win that follows them would lengthen a streak that is over. */
static void write_earlier_losses(sql *db, const id *owner)
{
    buffer games = {0};
    int count = plays_list_abandoned(db, owner, &games);

    for (int i = 0; i < count && !db->state; i++)
        result_write_loss(db, (const id *)games.data + i);
    buffer_free(&games);
}

static void end_play(session_call *call, sql *db)
{
    snapshot *game = call->draft.game;
    account owner;
    play row;

    if (!lock_play(db, &call->game, &game->owner.account, &owner, &row))
        return;
    if (row.was_ranked && snapshot_status(game) == MS_WON)
        write_earlier_losses(db, &owner.id);
    finish_play(db, &row, game);
    if (row.attempt.exists)
        return;
    if (row.is_counted)
        bests_enter(db, &owner, &row, call->turn.games->options.utc_offset_minutes);

    if (owner.standing == STANDING_BANNED && row.status == MS_WON) {
        game->record_rank = RECORD_BARRED;
        records_note_barred(db, &call->game);
    } else if (may_be_record(game)) {
        enter_record(call, db, &owner);
    }
}

/* ---- What is due ---- */

static bool is_naming(const session_call *call)
{
    return call->change.kind == CHANGE_PLAYER && !call->turn.is_closing;
}

bool result_is_due(const session_call *call)
{
    const snapshot *before = call->turn.session->committed;
    const snapshot *after = call->draft.game;

    if (!before || !after->minesweeper)
        return after->owner.exists;
    if (is_naming(call))
        return after->record_rank > 0;
    return snapshot_status(after) != snapshot_status(before) &&
           (after->owner.exists || may_be_record(after));
}

bool result_hits_mine(const session_call *call)
{
    ms_state state = snapshot_state(call->draft.game, call->draft.game->active_ms);

    return state.status == MS_LOST && state.last_move.action != MS_RESIGN;
}

bool result_misses_mine(const session_call *call)
{
    ms_status status = snapshot_status(call->draft.game);

    /* All else that is due is a first dig, which alone is safe in a game that counts. */
    return call->change.move_count > 0 && result_is_due(call) && status != MS_LOST &&
           (status == MS_WON || call->change.move_count > 1);
}

void result_write(store_commit *commit, sql *db)
{
    session_call *call = CONTAINER_OF(commit, session_call, turn.commit);
    snapshot *game = call->draft.game;

    if (is_naming(call)) {
        records_rename(db, &call->game, game->player);
        return;
    }

    game->record_rank = 0; /* this may be a second run */
    if (!game->owner.exists)
        enter_record(call, db, NULL);
    else if (commit->revision == 0)
        begin_play(call, db);
    else if (snapshot_has_ended(game))
        end_play(call, db);
    else
        plays_note_first_dig(db, &call->game);
}
