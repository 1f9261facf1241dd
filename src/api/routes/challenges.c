/* Reading challenges, and the removing of one or of its entrants. */
#include "api/access.h"
#include "api/challenge_query.h"
#include "api/reply/emit.h"
#include "api/reply/render_challenge.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "base/log.h"
#include "session/races.h"

/* ---- GET /challenge ---- */

bool handle_challenge(exchange *ex, const arguments *given, problem *found)
{
    challenge_query *asked =
        challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);

    if (!asked)
        return false;
    asked->only_verified = arguments_number(given, FIELD_VERIFIED, false);
    asked->has_around = arguments_have(given, FIELD_AROUND);
    if (asked->has_around && !(arguments_exclude(given, WITH(OFFSET), "around", found) &&
                               subject_read_id(&asked->around, FIELD_AROUND, given, found)))
        return false;
    if (listing_charge(&asked->listing, 1))
        challenge_query_report(&asked->listing.query);
    return true;
}

/* ---- GET /challenges ---- */

static void add_challenges(buffer *out, sql *db, const buffer *page, int64_t now_ms)
{
    emit_open(out, "challenges", '[');
    for (size_t at = 0; at < page->size; at += sizeof(challenge)) {
        const challenge *each = (const challenge *)(void *)(page->data + at);

        emit_open(out, NULL, '{');
        render_challenge_members(out, each, now_ms);
        render_time(out, "now", now_ms);
        emit_integer(out, "total", standings_total(db, (standings){.of = each}));
        emit_close(out, '}');
    }
    emit_close(out, ']');
}

static void list(query *base, sql *db)
{
    listing *wanted = (listing *)base;
    int64_t now_ms = clock_now_ms();
    buffer page = {0};
    int64_t total =
        challenges_list(db, &base->ex->caller->account.id, wanted->limit, wanted->offset, &page);

    if (!listing_open(wanted, total)) {
        listing_close_with(wanted, total, &challenges_form, &page, &now_ms);
        return;
    }
    add_challenges(&base->body, db, &page, now_ms);
    emit_close(&base->body, '}');
    buffer_free(&page);
}

bool handle_challenges(exchange *ex, const arguments *given, problem *found)
{
    listing *wanted = listing_new(ex, sizeof *wanted, given, found);

    if (wanted)
        listing_read(wanted, 2, list); /* its rows are twice the usual size */
    return wanted != NULL;
}

/* ---- What the two removals share ---- */

typedef struct removal {
    challenge_query about;
    bool is_admins;
    subject entrant;
} removal;

static removal *removal_new(exchange *ex, const arguments *given, problem *found)
{
    bool is_admins = access_is_admin(ex->service, ex->request);

    if (!is_admins && !ex->caller) {
        access_demand_token(found);
        return NULL;
    }

    removal *asked = challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);
    if (asked)
        asked->is_admins = is_admins;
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

    if (!challenge_query_lock(&asked->about, db))
        return;
    if (!asked->is_admins && !challenge_query_is_hosts(&asked->about))
        forbid(base, "Only its host or the admin may delete a challenge.");
    else if (!asked->is_admins && asked->about.challenge.was_played)
        forbid(base, "Somebody has played this challenge, so only the admin may delete it.");
    else
        challenges_delete(db, &asked->about.id);
}

static void after_deleting(query *base)
{
    const removal *done = (removal *)base;
    const challenge *deleted = &done->about.challenge;
    char challenge_id[ID_TEXT_LENGTH + 1];

    challenge_id_format(&deleted->id, challenge_id);
    if (done->is_admins)
        log_event(LOG_LEVEL_INFO, "the admin deleted a challenge",
                  LOG_TEXT("challengeId", challenge_id));
    races_announce(base->ex->service->games, &deleted->id);
    if (deleted->is_rematch)
        races_announce(base->ex->service->games, &deleted->follows);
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

static void remove_entrant(query *base, sql *db)
{
    removal *asked = (removal *)base;
    challenge_query *about = &asked->about;

    attempt_survey_clear(&about->survey);
    if (!subject_lock(&asked->entrant, base, db) || !challenge_query_lock(about, db) ||
        !(asked->is_admins || challenge_query_is_unclosed(about)))
        return;
    if (!asked->is_admins && is_in_lobby(&about->challenge) &&
        id_equal(&asked->entrant.id, &base->ex->caller->account.id)) {
        leave_race(about, db, &asked->entrant.id);
        return;
    }
    if (!asked->is_admins && !may_bar(asked))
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
    if (done->is_admins)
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
