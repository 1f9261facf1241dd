/*
 * /start with a challengeId. It reads the tables, takes the one step that they call for (dealing a
 * board, writing off a lost attempt, starting or returning a game), and reads them again until it
 * has a game. An attempt's ids follow from the token and the board, and its commit checks the entry
 * once more, so requests that come together all end at one game.
 */
#include "api/access.h"
#include "api/challenge_query.h"
#include "api/routes/start.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "game/mine_bits.h"
#include "session/result.h"
#include "tables/owners.h"

enum {
    /* Enough to deal a daily, lose an attempt, and be overtaken a few times. */
    MOST_LOOKS = 8
};

typedef struct attempt_query {
    challenge_query about;
    int wanted_board; /* or 0 for whichever is due */
    int looks;
    bool is_charged;
    bool has_lost_attempt; /* by this request */

    admission admitted;
    entry entry;
    bool awaits_loss; /* its attempt in play is lost, which upkeep has yet to write */
    bool has_board;   /* the next one, in `about.deal` */
} attempt_query;

static query_step look_again;

static bool wants_begun_board(const attempt_query *asked)
{
    return asked->wanted_board > 0 && asked->wanted_board <= asked->entry.begun;
}

/* Whether an attempt is to be given or begun. Otherwise this refuses the query. */
static bool check_admission(attempt_query *asked)
{
    problem *found = &asked->about.listing.query.found;
    admission admitted = asked->admitted;
    int wanted = asked->wanted_board;
    int begun = asked->entry.begun;

    if (admitted == ADMISSION_BANNED || admitted == ADMISSION_REMOVED)
        return challenge_query_refuse(&asked->about, admitted);
    if (wants_begun_board(asked))
        return true;
    if (admission_shuts_out(admitted) || admitted == ADMISSION_NOT_ENTERED ||
        admitted == ADMISSION_NOT_OPEN)
        return challenge_query_refuse(&asked->about, admitted);
    if (wanted > 0 && admitted == ADMISSION_IN_PLAY)
        return problem_invalid(found, "boardNumber", "Board %d is in play, and has to end first.",
                               begun);
    if (wanted > begun + 1)
        return problem_invalid(found, "boardNumber",
                               "Boards are played in order, and %d of %d have been begun.", begun,
                               asked->about.challenge.boards);
    if (admitted == ADMISSION_NO_BOARDS_LEFT && asked->has_lost_attempt)
        return problem_set(found, PROBLEM_NO_BOARDS_LEFT, NULL,
                           "The attempt in play had expired, or was begun under an earlier token, "
                           "so it is now lost. No board is left.");
    return admitted == ADMITTED || admitted == ADMISSION_IN_PLAY ||
           challenge_query_refuse(&asked->about, admitted);
}

static void look(query *base, sql *db)
{
    attempt_query *asked = (attempt_query *)base;
    challenge *held = &asked->about.challenge;
    account player;

    /* Read again, since a ban may be what overtook the last try. */
    if (!accounts_find(db, &base->ex->caller->account.id, &player)) {
        access_demand_token(&base->found);
        return;
    }
    if (!challenge_query_find(&asked->about, db))
        return;
    asked->admitted = entries_admit(db, held, &player, clock_now_ms(), &asked->entry);
    asked->awaits_loss =
        entry_is_in_play(&asked->entry) && owners_is_abandoned(db, &asked->entry.game);
    asked->has_board =
        !asked->awaits_loss && check_admission(asked) && asked->admitted == ADMITTED &&
        !held->deals_own &&
        challenges_find_board(db, held, asked->entry.begun + 1, &asked->about.deal.board);
}

/* Makes the exchange's call a read of the caller's attempt at that board. */
static void aim_at(attempt_query *asked, int board)
{
    exchange *ex = asked->about.listing.query.ex;

    ms_layout_free(ex->call.change.layout);
    ex->call.change = (change){.salt = challenge_salt(&asked->about.challenge, board)};
    exchange_renew_call(ex);
    start_as_player_of(ex, token_game_id(&ex->caller->token, &ex->call.change.salt));
    ex->takes_any_outcome = true;
}

/* ---- A new attempt ---- */

static void after_beginning(exchange *ex)
{
    if (ex->call.outcome == OUTCOME_OK)
        exchange_reply_state(ex);
    else if (ex->call.outcome == OUTCOME_BUSY)
        look_again(ex->query);
    else
        exchange_refuse_outcome(ex, ex->call.outcome);
}

static void begin_attempt(query *base)
{
    attempt_query *asked = (attempt_query *)base;
    const challenge *held = &asked->about.challenge;
    exchange *ex = base->ex;
    change *start = &ex->call.change;
    problem found = {0};

    aim_at(asked, asked->entry.begun + 1);
    start->kind = CHANGE_START;
    start->setup = (ms_setup){
        .difficulty = held->category.difficulty,
        .size = held->size,
        .no_guess = held->category.no_guess,
        .unranked = true,
    };
    start_for_caller(ex);
    start->attempt = (game_attempt){
        .exists = true,
        .shares_board = !held->deals_own,
        .is_race = held->is_race,
        .challenge = held->id,
        .board = asked->entry.begun + 1,
        .closes_ms = held->closes_ms,
    };
    start->first_dig = ms_size_cell(held->size, asked->about.deal.board.first_cell);

    if (!random_fill(start->setup.key.bytes, sizeof start->setup.key.bytes))
        problem_no_randomness(&found);
    else if (mine_bits_unpack(asked->about.deal.board.mines, held->size, &start->layout) != MS_OK)
        problem_out_of_memory(&found);
    if (found.code)
        exchange_refuse(ex, &found);
    else
        exchange_submit(ex, after_beginning);
}

/* An entry, or a shared board. The daily is let off: it has one row for each account at most. */
static bool needs_room(const attempt_query *asked)
{
    const challenge *held = &asked->about.challenge;
    bool has_entered = held->is_race || asked->entry.begun > 0;

    return !challenge_id_is_daily(&held->id, NULL) &&
           !(has_entered && (asked->has_board || held->deals_own));
}

static void begin_next(attempt_query *asked)
{
    query *base = &asked->about.listing.query;
    problem found = {0};

    if (needs_room(asked) && !challenge_query_has_room(&asked->about, &found)) {
        exchange_refuse(base->ex, &found);
        return;
    }
    if (!asked->is_charged && !http_charge_creation(base->ex->request)) {
        exchange_free(base->ex);
        return;
    }
    asked->is_charged = true;
    if (asked->has_board)
        begin_attempt(base);
    else if (asked->about.challenge.deals_own)
        challenge_query_deal(&asked->about, 0, begin_attempt);
    else
        challenge_query_deal(&asked->about, asked->entry.begun + 1, look_again);
}

/* ---- One that was begun before ---- */

static int board_to_give(const attempt_query *asked)
{
    return wants_begun_board(asked) ? asked->wanted_board : asked->entry.begun;
}

static void after_reading(exchange *ex)
{
    attempt_query *asked = (attempt_query *)ex->query;
    attempt_survey *survey = &asked->about.survey;
    problem found = {0};

    if (ex->call.outcome == OUTCOME_OK) {
        exchange_reply_state(ex);
    } else if (ex->call.outcome != OUTCOME_UNKNOWN_GAME && ex->call.outcome != OUTCOME_DAMAGED) {
        exchange_refuse_outcome(ex, ex->call.outcome);
    } else if (entry_is_in_play(&asked->entry) && board_to_give(asked) == asked->entry.begun) {
        /* It has gone, or was begun under an earlier token: either way it is lost. */
        attempt_survey_clear(survey);
        buffer_add(&survey->games, &asked->entry.game, sizeof(id));
        survey->resigns = asked->has_lost_attempt = true;
        challenge_query_survey(&asked->about, look_again);
    } else {
        problem_set(&found, PROBLEM_UNKNOWN_GAME, "boardNumber",
                    "That attempt has expired, was removed, or was begun under an earlier token. "
                    "It still counts, and is not dealt again.");
        exchange_refuse(ex, &found);
    }
}

/* ---- The steps ---- */

static void write_loss(query *base, sql *db)
{
    result_write_loss(db, &((attempt_query *)base)->entry.game);
}

static void after_look(query *base)
{
    attempt_query *asked = (attempt_query *)base;

    if (asked->awaits_loss) {
        query_write(base, write_loss, look_again);
    } else if (wants_begun_board(asked) || asked->admitted == ADMISSION_IN_PLAY) {
        aim_at(asked, board_to_give(asked));
        exchange_submit(base->ex, after_reading);
    } else {
        begin_next(asked);
    }
}

static void look_again(query *base)
{
    if (((attempt_query *)base)->looks++ < MOST_LOOKS)
        query_read(base, look, after_look);
    else
        exchange_refuse_outcome(base->ex, OUTCOME_BUSY);
}

bool handle_start_attempt(exchange *ex, const arguments *given, problem *found)
{
    const field_set allowed = WITH(CHALLENGE_ID) | WITH(BOARD_NUMBER) | COMMON_FIELDS;

    if (ex->service->options.accounts == ACCOUNTS_OFF)
        return access_refuse_accounts(found);
    if (!ex->caller)
        return access_demand_token(found);
    if (!arguments_require_all(given, WITH(CHALLENGE_ID), found) ||
        !arguments_exclude(given, ~allowed, "challengeId", found))
        return false;

    attempt_query *asked = challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);
    if (!asked)
        return false;
    asked->wanted_board = arguments_number(given, FIELD_BOARD_NUMBER, 0);
    look_again(ex->query);
    return true;
}
