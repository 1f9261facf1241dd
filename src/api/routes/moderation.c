/* What the admin does to keep the lists fair: judging accounts, and removing games and records. */
#include "api/reply/names.h"
#include "api/reply/render_account.h"
#include "api/routes/table.h"
#include "api/subject.h"
#include "base/calendar.h"
#include "base/log.h"
#include "session/result.h"
#include "tables/membership.h"
#include "tables/owners.h"
#include "tables/records.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- POST /moderate ---- */

typedef struct judgement {
    query query;
    subject subject;
    int standing; /* or -1 to leave it */
    bool clears_name;
} judgement;

static void judge(query *base, sql *db)
{
    judgement *asked = (judgement *)base;
    account *judged = &asked->subject.account;

    if (!subject_lock(&asked->subject, base, db))
        return;
    /* The standing first: it locks challenges, and a name locks categories. See tables/locks.h. */
    if (asked->standing >= 0)
        membership_set_standing(db, judged, (standing)asked->standing);
    if (asked->clears_name)
        membership_rename(db, judged, "", "");
    render_account(&base->body, db, judged, NULL);
}

static void after_judging(query *base)
{
    const judgement *done = (judgement *)base;
    char account_id[ID_TEXT_LENGTH + 1];

    id_format(&done->subject.id, account_id);
    log_event(LOG_LEVEL_INFO, "the admin moderated an account", LOG_TEXT("accountId", account_id),
              LOG_TEXT("standing", standing_names[done->subject.account.standing]),
              LOG_NUMBER("clearName", done->clears_name));
    query_reply(base);
}

bool handle_moderate(exchange *ex, const arguments *given, problem *found)
{
    judgement *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !arguments_require_one(given, FIELD_ACCOUNT_ID, FIELD_NAME, found))
        return false;
    if (!(given->given & (WITH(STANDING) | WITH(CLEAR_NAME))))
        return problem_invalid(found, "standing", "Give standing, clearName or both.");
    if (!subject_read(&asked->subject, ex, WITH(ACCOUNT_ID) | WITH(NAME), given, found))
        return false;
    asked->standing = arguments_number(given, FIELD_STANDING, -1);
    asked->clears_name = arguments_number(given, FIELD_CLEAR_NAME, false);
    query_write(&asked->query, judge, after_judging);
    return true;
}

/* ---- DELETE /games ---- */

typedef struct game_removal {
    query query;
    bool was_listed;
} game_removal;

static void discard_game(query *base, sql *db)
{
    (void)db;
    buffer_add(&base->task.removed_games, &base->ex->audience.watch_id, sizeof(id));
}

static void withdraw_game(query *base, sql *db)
{
    ((game_removal *)base)->was_listed |=
        membership_withdraw_game(db, &base->ex->audience.watch_id);
}

static void after_withdrawing(query *base)
{
    exchange *ex = base->ex;
    char watch_id[ID_TEXT_LENGTH + 1];

    if (ex->call.outcome == OUTCOME_UNKNOWN_GAME && !((game_removal *)base)->was_listed) {
        exchange_refuse_outcome(ex, OUTCOME_UNKNOWN_GAME);
        return;
    }
    id_format(&ex->audience.watch_id, watch_id);
    log_event(LOG_LEVEL_INFO, "the admin removed a game", LOG_TEXT("watchId", watch_id));
    query_reply(base);
}

/* Once more, since the game may have been won, and listed, just before it went. */
static void after_discarding(query *base)
{
    query_write(base, withdraw_game, after_withdrawing);
}

static void after_unlisting(query *base)
{
    query_write(base, discard_game, after_discarding);
}

/* The lists go before the game, so that a failure leaves no time on them without its replay. */
static void after_settling(query *base)
{
    query_write(base, withdraw_game, after_unlisting);
}

static void settle_game(query *base, sql *db)
{
    if (owners_is_abandoned(db, &base->ex->audience.watch_id))
        result_write_loss(db, &base->ex->audience.watch_id);
}

static void after_looking(exchange *ex)
{
    query_write(ex->query, settle_game, after_settling);
}

/* A row outlives its game, so an id is unknown only if it has neither. */
bool handle_remove_game(exchange *ex, const arguments *given, problem *found)
{
    if (!query_new(ex, sizeof(game_removal), found) || !exchange_identify(ex, given, found))
        return false;
    ex->takes_any_outcome = true;
    exchange_submit(ex, after_looking);
    return true;
}

/* ---- DELETE /records ---- */

typedef struct record_removal {
    query query;
    player_spellings player; /* or else empty, for the exchange's game */
    record_scope scope;
    int64_t removed;
} record_removal;

static void remove_records(query *base, sql *db)
{
    record_removal *asked = (record_removal *)base;
    player_names names = {asked->player.sent, asked->player.composed.text};

    asked->removed = names.sent[0] ? records_remove_player(db, names, asked->scope)
                                   : records_remove_game(db, &base->ex->audience.watch_id);
}

static void after_removing(query *base)
{
    const record_removal *done = (record_removal *)base;
    char watch_id[ID_TEXT_LENGTH + 1];
    char count[24];

    id_format(&base->ex->audience.watch_id, watch_id);
    log_event(LOG_LEVEL_INFO, "the admin removed records",
              done->player.sent[0] ? LOG_TEXT("player", done->player.sent)
                                   : LOG_TEXT("watchId", watch_id),
              LOG_NUMBER("records", done->removed));
    (void)snprintf(count, sizeof count, "%" PRId64, done->removed);
    http_set_header(base->ex->request, "Removed", count);
    query_reply(base);
}

static void begin_removing(exchange *ex)
{
    query_write(ex->query, remove_records, after_removing);
}

static bool read_scope(const exchange *ex, const arguments *given, record_scope *scope,
                       problem *found)
{
    int difficulty = arguments_number(given, FIELD_DIFFICULTY, 0);

    if (difficulty == DIFFICULTY_CUSTOM)
        return problem_invalid(found, "difficulty", "Custom boards have no records.");
    if (arguments_have(given, FIELD_DIFFICULTY))
        scope->difficulty = ms_difficulty_at((size_t)difficulty);
    /* The field has been checked. It is read again because a bare date is in the server's zone. */
    return !arguments_have(given, FIELD_SINCE) ||
           calendar_parse_time(given->values[FIELD_SINCE].text,
                               ex->service->options.utc_offset_minutes, &scope->since_ms);
}

bool handle_remove_records(exchange *ex, const arguments *given, problem *found)
{
    record_removal *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !arguments_require_one(given, FIELD_WATCH_ID, FIELD_PLAYER, found))
        return false;

    if (arguments_have(given, FIELD_WATCH_ID)) {
        if (!arguments_exclude(given, WITH(SINCE) | WITH(DIFFICULTY), "watchId", found) ||
            !exchange_identify(ex, given, found))
            return false;
        /* Reading the game first tells the operator of a mistyped id. */
        exchange_submit(ex, begin_removing);
        return true;
    }
    arguments_spell_player(given, &asked->player);
    if (!asked->player.sent[0])
        return problem_invalid(found, "player", "player is blank. Give a name, or a watchId.");
    if (!read_scope(ex, given, &asked->scope, found))
        return false;
    begin_removing(ex);
    return true;
}
