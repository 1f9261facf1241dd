/* The account that a request is about: its caller's own, or one that a field names. */
#ifndef API_SUBJECT_H
#define API_SUBJECT_H

#include "api/query.h"
#include "base/name.h"

typedef struct subject {
    field named_by; /* FIELD_COUNT for the caller's own */
    id id;
    spelling folded_name;
    account account; /* once it is found */
} subject;

/* Takes the account whose accountId a field holds. */
bool subject_read_id(subject *wanted, field which, const arguments *given, problem *found);

/* Takes the account whose page of a list is wanted, in place of an `offset`. */
bool subject_read_around(subject *wanted, const arguments *given, problem *found);

/* Takes `accountId`, or `name` if that is among `fields`; or else the caller's own. */
bool subject_read(subject *wanted, const exchange *ex, field_set fields, const arguments *given,
                  problem *found);

/* For what an account may do to itself, and the admin to any by `accountId`. */
bool subject_read_own(subject *wanted, const exchange *ex, const arguments *given, problem *found);

bool subject_is_caller(const subject *wanted, const exchange *ex);

/* These two fill in `account`, or else refuse the query. The second holds the account's lock. */
bool subject_find(subject *wanted, query *asked, sql *db);
bool subject_lock(subject *wanted, query *asked, sql *db);

#endif
