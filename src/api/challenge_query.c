#include "api/challenge_query.h"

#include "api/access.h"
#include "base/calendar.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "base/container.h"
#include "session/races.h"

static int64_t today(const exchange *ex)
{
    return calendar_day(clock_now_ms(), ex->service->options.utc_offset_minutes);
}

static bool read_id(const exchange *ex, field which, const arguments *given, id *read,
                    problem *found)
{
    return challenge_id_parse(given->values[which].text, today(ex), read) ||
           problem_set(found, PROBLEM_UNKNOWN_CHALLENGE, field_name(which), "%s must be %s.",
                       field_name(which),
                       which == FIELD_AFTER ? "a race's UUID"
                                            : "a UUID, daily, or such as daily-2026-12-25");
}

static void release(query *base)
{
    challenge_query *asked = (challenge_query *)base;

    attempt_survey_clear(&asked->survey);
    buffer_free(&asked->race_rows);
}

void *challenge_query_new(exchange *ex, size_t size, field named_by, const arguments *given,
                          problem *found)
{
    challenge_query *asked = listing_new(ex, size, given, found);

    if (!asked)
        return NULL;
    asked->listing.query.release = release;
    asked->named_by = named_by == FIELD_COUNT ? FIELD_CHALLENGE_ID : named_by;
    if (named_by != FIELD_COUNT && !read_id(ex, named_by, given, &asked->id, found))
        return NULL;
    return asked;
}

void challenge_query_announce(const challenge_query *changed)
{
    sessions *games = changed->listing.query.ex->service->games;

    races_announce(games, &changed->challenge.id);
    if (changed->challenge.is_rematch)
        races_announce(games, &changed->challenge.follows);
}

/* ---- On the store's thread ---- */

/* Goes on from the search of the table. A clock that was ahead may have stored a future daily. */
static bool settle_presence(challenge_query *asked, bool is_stored)
{
    const exchange *ex = asked->listing.query.ex;
    int64_t day;
    bool is_daily = challenge_id_is_daily(&asked->id, &day);

    asked->presence = CHALLENGE_STORED;
    if (is_stored && (!is_daily || day <= today(ex) || asked->challenge.opens_ms <= clock_now_ms()))
        return true;
    if (!is_daily || day > today(ex))
        return problem_set(&asked->listing.query.found, PROBLEM_UNKNOWN_CHALLENGE,
                           field_name(asked->named_by), "%s",
                           is_daily ? "That day has not begun."
                                    : "No challenge has this id. It may have been deleted.");
    asked->challenge = challenge_of_day(day, ex->service->options.utc_offset_minutes);
    asked->presence = day == today(ex) ? CHALLENGE_UNDEALT : CHALLENGE_ABSENT;
    return true;
}

bool challenge_query_find(challenge_query *asked, sql *db)
{
    return settle_presence(asked, challenges_find(db, &asked->id, &asked->challenge));
}

bool challenge_query_lock(challenge_query *asked, sql *db)
{
    return settle_presence(asked, challenges_lock(db, &asked->id, &asked->challenge));
}

bool challenge_query_is_race(challenge_query *asked)
{
    return asked->challenge.is_race ||
           problem_invalid(&asked->listing.query.found, field_name(asked->named_by),
                           "This challenge is no race. POST /start plays it, and GET /challenge "
                           "has its standings.");
}

bool challenge_query_is_unclosed(challenge_query *asked)
{
    return challenge_phase_at(&asked->challenge, clock_now_ms()) != PHASE_CLOSED ||
           challenge_query_refuse(asked, ADMISSION_CLOSED);
}

bool challenge_query_has_room(const challenge_query *asked, problem *found)
{
    return sessions_have_room_for_challenge(asked->listing.query.ex->service->games) ||
           problem_set(found, PROBLEM_SERVER_FULL, NULL,
                       "Open challenges have taken their share of --max-db-mb.");
}

bool challenge_query_is_hosts(const challenge_query *asked)
{
    const api_caller *caller = asked->listing.query.ex->caller;

    return caller && asked->challenge.has_host &&
           id_equal(&asked->challenge.host, &caller->account.id);
}

bool challenge_query_lock_caller(challenge_query *asked, sql *db, account *caller)
{
    return accounts_lock(db, &asked->listing.query.ex->caller->account.id, caller) ||
           access_demand_token(&asked->listing.query.found);
}

bool challenge_query_refuse(challenge_query *asked, admission why)
{
    static const struct {
        problem_code code;
        const char *detail;
    } refusals[] = {
        [ADMISSION_CLOSED] = {PROBLEM_CHALLENGE_CLOSED, "The challenge has closed."},
        [ADMISSION_BANNED] = {PROBLEM_NOT_ALLOWED, "A banned account hosts and enters nothing."},
        [ADMISSION_BOT] = {PROBLEM_NOT_ALLOWED, "The daily is not for bots."},
        [ADMISSION_REMOVED] = {PROBLEM_NOT_ALLOWED,
                               "This account has been removed from the challenge."},
        [ADMISSION_NOT_ENTERED] = {PROBLEM_NOT_ALLOWED,
                                   "This account has not entered the race. POST /challenge/join "
                                   "enters one that has not been started."},
        [ADMISSION_NOT_OPEN] = {PROBLEM_NOT_OPEN,
                                "The race opens five seconds after its host starts it."},
        [ADMISSION_NO_BOARDS_LEFT] = {PROBLEM_NO_BOARDS_LEFT,
                                      "This account has played every board. Give a boardNumber to "
                                      "see its attempt again."},
        [ADMISSION_TOO_MANY] = {PROBLEM_NOT_ALLOWED,
                                "An account has at most 20 attempts in play. Finish or resign one: "
                                "GET /games?status=playing lists them. If one has no gameId, POST "
                                "/start with its challengeId and boardNumber ends it."},
    };
    problem *found = &asked->listing.query.found;

    problem_set(found, refusals[why].code, NULL, "%s", refusals[why].detail);
    if (why == ADMISSION_NOT_OPEN && asked->challenge.opens_ms > 0)
        problem_retry_after(found, asked->challenge.opens_ms - clock_now_ms());
    return false;
}

/* ---- Dealing ---- */

static void after_deal(void *context)
{
    challenge_query *asked = context;
    exchange *ex = asked->listing.query.ex;
    problem found = {0};

    exchange_charge_work(ex, &asked->deal.task);
    if (asked->deal.error == MS_ERR_NO_GUESS_UNAVAILABLE) {
        problem_set(&found, PROBLEM_NO_BOARD_FOR_CHALLENGE, NULL,
                    "The server found no %sboard whose first dig is an opening and leaves cells "
                    "to open. Nothing was spent: try again, or with another number of mines.",
                    asked->challenge.category.no_guess ? "no-guess " : "");
        exchange_refuse(ex, &found);
    } else if (asked->deal.error) {
        exchange_refuse_error(ex, asked->deal.error);
    } else if (asked->deal.outcome != OUTCOME_OK) {
        exchange_refuse_outcome(ex, asked->deal.outcome);
    } else {
        asked->then(&asked->listing.query);
    }
}

static void on_dealt(deal *dealt)
{
    challenge_query *asked = CONTAINER_OF(dealt, challenge_query, deal);

    http_resume(asked->listing.query.ex->request, after_deal, asked);
}

void challenge_query_deal(challenge_query *asked, int number, query_step *then)
{
    exchange *ex = asked->listing.query.ex;

    asked->then = then;
    asked->deal = (deal){
        .of = &asked->challenge,
        .number = number,
        .task.owner = exchange_pool_owner(ex),
        .done = on_dealt,
    };
    dealer_deal(ex->service->games, &asked->deal);
}

/* ---- Surveying ---- */

static void after_survey(void *context)
{
    challenge_query *asked = context;

    if (asked->survey.outcome == OUTCOME_OK)
        asked->then(&asked->listing.query);
    else
        exchange_refuse_outcome(asked->listing.query.ex, asked->survey.outcome);
}

static void on_surveyed(attempt_survey *survey)
{
    challenge_query *asked = CONTAINER_OF(survey, challenge_query, survey);

    http_resume(asked->listing.query.ex->request, after_survey, asked);
}

void challenge_query_survey(challenge_query *asked, query_step *then)
{
    exchange *ex = asked->listing.query.ex;

    /* Attempts are ended once for all readers, and upkeep would have ended them anyway. */
    if (!asked->survey.closed)
        exchange_charge_games(ex, (int)(asked->survey.games.size / sizeof(id)));
    asked->then = then;
    asked->survey.asker = exchange_pool_owner(ex);
    asked->survey.done = on_surveyed;
    attempts_survey(ex->service->games, &asked->survey);
}
