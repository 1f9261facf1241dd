/* What the routes about one challenge share. Each puts this first in a struct of its own. */
#ifndef API_CHALLENGE_QUERY_H
#define API_CHALLENGE_QUERY_H

#include "api/listing.h"
#include "api/subject.h"
#include "session/attempts.h"
#include "session/dealer.h"
#include "tables/entries.h"

typedef enum challenge_presence {
    CHALLENGE_STORED,
    CHALLENGE_UNDEALT, /* today's daily, which nobody has asked for before */
    CHALLENGE_ABSENT,  /* an earlier daily that nobody played, or that is being purged */
} challenge_presence;

typedef struct challenge_query {
    listing listing;
    field named_by;
    id id;
    challenge challenge; /* once it is found */
    challenge_presence presence;

    deal deal;
    attempt_survey survey;
    bool has_settled; /* the attempts that a close has ended */
    query_step *then;

    /* For challenge_query_report(). */
    bool only_verified, has_around;
    subject around;
    int deals;
    int64_t read_ms;
    buffer race_rows;
} challenge_query;

/* As listing_new(). `named_by` is the field that holds its id, or FIELD_COUNT if none does. */
void *challenge_query_new(exchange *ex, size_t size, field named_by, const arguments *given,
                          problem *found);

/*
 * These fill in `challenge`, or else refuse the query. A daily is found whether it is stored or
 * not. The second holds the lock of one that is.
 */
bool challenge_query_find(challenge_query *asked, sql *db);
bool challenge_query_lock(challenge_query *asked, sql *db);

/* Each returns whether it holds of the challenge, and otherwise refuses the query. */
bool challenge_query_is_race(challenge_query *asked);
bool challenge_query_is_unclosed(challenge_query *asked);

/* Whether open challenges, which cannot be purged, may have another row. Otherwise sets `found`. */
bool challenge_query_has_room(const challenge_query *asked, problem *found);

/* Whether the caller's account hosts it. */
bool challenge_query_is_hosts(const challenge_query *asked);

/* Locks and reads the caller's account; refuses the query if it has gone. */
bool challenge_query_lock_caller(challenge_query *asked, sql *db, account *caller);

/* Sets the refusal that goes with anything but ADMITTED and ADMISSION_IN_PLAY. Returns false. */
bool challenge_query_refuse(challenge_query *asked, admission why);

/* Each goes on with `then` on the event loop, or else refuses the exchange. See dealer.h. */
void challenge_query_deal(challenge_query *asked, int number, query_step *then);

/* The caller has filled in `survey.games`. See attempts.h. */
void challenge_query_survey(challenge_query *asked, query_step *then);

/* After a change: wakes those who follow the challenge, or the race whose rematch it is. */
void challenge_query_announce(const challenge_query *changed);

/* Replies with the challenge and its standings. */
query_step challenge_query_report;

#endif
