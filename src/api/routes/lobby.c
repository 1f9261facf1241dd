#include "api/routes/lobby.h"

#include "api/routes/table.h"
#include "base/clock.h"

enum {
    COUNTDOWN_MS = 5000
};

static void announce_and_report(query *base)
{
    challenge_query_announce((challenge_query *)base);
    challenge_query_report(base);
}

static bool change_lobby(exchange *ex, const arguments *given, problem *found, query_work *work)
{
    challenge_query *asked =
        challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);

    if (asked && listing_charge(&asked->listing, 1))
        query_write(ex->query, work, announce_and_report);
    return asked != NULL;
}

/* ---- Joining ---- */

void lobby_enter(challenge_query *asked, sql *db, const account *caller)
{
    problem *found = &asked->listing.query.found;
    int64_t now_ms = clock_now_ms();
    entry row;
    admission admitted = entries_admit(db, &asked->challenge, caller, now_ms, &row);

    if (admission_shuts_out(admitted))
        challenge_query_refuse(asked, admitted);
    else if (admitted != ADMISSION_NOT_ENTERED)
        return; /* twice is once */
    else if (asked->challenge.opens_ms > 0)
        problem_set(found, PROBLEM_ENTRIES_CLOSED, NULL, "The race has been started.");
    else if (entries_count(db, &asked->id) >= RACE_MOST_ENTRANTS)
        problem_set(found, PROBLEM_ENTRIES_CLOSED, NULL, "The race is full, with %d entrants.",
                    RACE_MOST_ENTRANTS);
    else if (challenge_query_has_room(asked, found))
        entries_add(db, &asked->challenge, caller, now_ms);
}

static void join(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    account caller;

    if (challenge_query_lock_caller(asked, db, &caller) && challenge_query_lock(asked, db) &&
        challenge_query_is_race(asked))
        lobby_enter(asked, db, &caller);
}

bool handle_join(exchange *ex, const arguments *given, problem *found)
{
    return change_lobby(ex, given, found, join);
}

/* ---- Starting ---- */

static void start_race(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    challenge *race = &asked->challenge;

    if (!challenge_query_lock(asked, db) || !challenge_query_is_race(asked) ||
        !challenge_query_is_unclosed(asked))
        return;

    int64_t opens_ms = clock_now_ms() + COUNTDOWN_MS;
    if (!challenge_query_is_hosts(asked))
        problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL, "Only its host starts a race.");
    else if (race->opens_ms > 0)
        return; /* twice is once */
    else if (standings_total(db, (standings){.of = race}) == 0)
        problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL,
                    "Nobody has joined the race. Its host, too, enters by POST /challenge/join.");
    else
        challenges_set_times(db, race, opens_ms, opens_ms + (int64_t)race->seconds * 1000);
}

bool handle_start_race(exchange *ex, const arguments *given, problem *found)
{
    return change_lobby(ex, given, found, start_race);
}
