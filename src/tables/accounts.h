/* Accounts, their tokens and their names. What they have played is in plays.h. */
#ifndef TABLES_ACCOUNTS_H
#define TABLES_ACCOUNTS_H

#include "sql/sql.h"

enum {
    ACCOUNT_NAME_CHARACTERS = 24,
    ACCOUNT_NAME_SIZE = ACCOUNT_NAME_CHARACTERS * 4 + 1,
};

/* These numbers are stored, and statements name them. */
typedef enum standing {
    STANDING_OK = 0,
    STANDING_VERIFIED = 1,
    STANDING_BANNED = 2,
} standing;

typedef struct account {
    id id;
    char name[ACCOUNT_NAME_SIZE]; /* empty for none */
    bool is_bot;
    standing standing;
    int64_t created_ms;
} account;

/* Each is false if there is no such account. The second holds its lock. */
bool accounts_find(sql *db, const id *wanted, account *found);
bool accounts_lock(sql *db, const id *wanted, account *found);
bool accounts_find_named(sql *db, const char *folded_name, account *found);

/* Finds a token's account, only reading. Sets `is_news` if accounts_note_use() should follow. */
bool accounts_find_holder(sql *db, const id *digest, int64_t now_ms, account *found, bool *is_news);

/* Notes the time of use. The first use of a new token ends the old one. */
void accounts_note_use(sql *db, const id *digest, int64_t now_ms);

/* Adds an account that has no name. */
void accounts_add(sql *db, const account *added, const id *digest);

/* Gives an account a second token, in place of any that it has not used yet. */
void accounts_offer_token(sql *db, const id *holder, const id *digest);

/* ---- These need the account's lock. ---- */

/* False if another account has the name. An empty one is none. */
bool accounts_claim_name(sql *db, const id *claimant, const char *folded_name);
void accounts_release_name(sql *db, const char *folded_name);
void accounts_set_name(sql *db, account *named, const char *name, const char *folded_name);

void accounts_set_standing(sql *db, const id *judged, standing given);

/* Removes the account's own row and its name, and nothing else. */
void accounts_delete(sql *db, const id *deleted);

/*
 * Locks the account that has gone unused for longest, if it may make room for a new one. It passes
 * over one that is locked already, since that is being used or judged.
 */
bool accounts_lock_forsaken(sql *db, int64_t now_ms, account *found);

/*
 * That search would pass the same idle holders of all-time places every time. If one is first in
 * line, this puts a slice of them off for a day, and returns true.
 */
bool accounts_set_aside_pinned(sql *db, int64_t now_ms);

#endif
