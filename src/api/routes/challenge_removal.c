/* Deleting a challenge, and removing one of its entrants. */
#include "api/access.h"
#include "api/challenge_query.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "base/log.h"
#include "session/races.h"

typedef struct removal {
    challenge_query about;
    bool is_by_admin;
    subject entrant;
} removal;

static removal *removal_new(exchange *ex, const arguments *given, problem *found)
{
    bool is_by_admin = access_is_admin(ex->service, ex->request);

    if (!is_by_admin && !ex->caller) {
        access_demand_either_token(found);
        return NULL;
    }

    removal *asked = challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);
    if (asked)
        asked->is_by_admin = is_by_admin;
    return asked;
}

static bool forbid(query *base, const char *detail)
{
    return problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL, "%s", detail);
}

/* ---- DELETE /challenge ---- */

static void delete_challenge(query *base, sql *db)
{
    removal *asked = (removal *)base;
    challenge_query *about = &asked->about;

    if (!challenge_query_lock(about, db))
        return;
    if (!asked->is_by_admin && !challenge_query_is_hosts(about))
        forbid(base, "Only its host or the admin may delete a challenge.");
    else if (!asked->is_by_admin && about->challenge.was_played)
        forbid(base, "Somebody has played this challenge, so only the admin may delete it.");
    else if (about->presence == CHALLENGE_STORED) /* or it has no lock, and may be dealt now */
        challenges_delete(db, &about->id);
}

static void after_deleting(query *base)
{
    const removal *done = (removal *)base;
    char challenge_id[ID_TEXT_LENGTH + 1];

    challenge_id_format(&done->about.id, challenge_id);
    if (done->is_by_admin)
        log_event(LOG_LEVEL_INFO, "the admin deleted a challenge",
                  LOG_TEXT("challengeId", challenge_id));
    challenge_query_announce(&done->about);
    query_reply(base);
}

bool handle_delete_challenge(exchange *ex, const arguments *given, problem *found)
{
    if (!removal_new(ex, given, found))
        return false;
    query_write(ex->query, delete_challenge, after_deleting);
    return true;
}

/* ---- DELETE /challenge/entrant ---- */

static bool is_in_lobby(const challenge *held)
{
    return held->is_race && held->opens_ms == 0;
}

static void leave_race(challenge_query *asked, sql *db, const id *entrant)
{
    entry row;

    if (standings_find(db, &asked->id, entrant, &row) && !row.is_removed)
        standings_write(db, &asked->challenge, &row, NULL);
}

static bool may_bar(removal *asked)
{
    challenge_query *about = &asked->about;

    if (challenge_query_is_hosts(about))
        return !about->challenge.is_race || is_in_lobby(&about->challenge) ||
               forbid(&about->listing.query,
                      "The race has been started, so only the admin may remove an entrant.");
    return forbid(&about->listing.query, "Only the host or the admin may remove an entrant. An "
                                         "entrant may leave a race that has not been started.");
}

/* An account that has not entered needs a row to be kept out by. */
static bool has_room_to_bar(removal *asked, sql *db)
{
    challenge_query *about = &asked->about;
    entry row;

    return standings_find(db, &about->id, &asked->entrant.id, &row) ||
           challenge_query_has_room(about, &about->listing.query.found);
}

static void remove_entrant(query *base, sql *db)
{
    removal *asked = (removal *)base;
    challenge_query *about = &asked->about;

    attempt_survey_clear(&about->survey);
    if (!subject_lock(&asked->entrant, base, db) || !challenge_query_lock(about, db) ||
        !(asked->is_by_admin || challenge_query_is_unclosed(about)))
        return;
    if (!asked->is_by_admin && is_in_lobby(&about->challenge) &&
        id_equal(&asked->entrant.id, &base->ex->caller->account.id)) {
        leave_race(about, db, &asked->entrant.id);
        return;
    }
    if (!asked->is_by_admin && !(may_bar(asked) && has_room_to_bar(asked, db)))
        return;
    if (challenge_id_is_daily(&about->id, NULL)) { /* which may not be stored yet */
        challenges_add(db, &about->challenge);
        challenges_lock(db, &about->id, &about->challenge);
    }

    entry barred = entries_bar(db, &about->challenge, &asked->entrant.account, clock_now_ms());
    if (entry_is_in_play(&barred))
        buffer_add(&about->survey.games, &barred.game, sizeof barred.game);
}

static void after_removing(query *base)
{
    removal *done = (removal *)base;
    char challenge_id[ID_TEXT_LENGTH + 1];
    char account_id[ID_TEXT_LENGTH + 1];

    challenge_id_format(&done->about.id, challenge_id);
    id_format(&done->entrant.id, account_id);
    if (done->is_by_admin)
        log_event(LOG_LEVEL_INFO, "the admin removed an entrant",
                  LOG_TEXT("challengeId", challenge_id), LOG_TEXT("accountId", account_id));
    races_announce(base->ex->service->games, &done->about.id);
    done->about.survey.resigns = true;
    challenge_query_survey(&done->about, query_reply);
}

bool handle_remove_entrant(exchange *ex, const arguments *given, problem *found)
{
    removal *asked = removal_new(ex, given, found);

    if (!asked || !subject_read_id(&asked->entrant, FIELD_ACCOUNT_ID, given, found))
        return false;
    query_write(ex->query, remove_entrant, after_removing);
    return true;
}
