/*
 * A store on a new database (see database.h), with calls that wait for their answers.
 * Games go by number, and their histories are text.
 */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "store/store.h"
#include "support/scratch.h"

#include <stdatomic.h>

enum {
    RIG_GAMES = 4096, /* those whose notices are counted */
    MINUTE_MS = 60 * 1000,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS,
};

typedef struct rig {
    store *db;
    store_options options; /* change them before rig_reopen() */
    char folder[SCRATCH_PATH_SIZE];
    char location[SCRATCH_PATH_SIZE];
    bool owns_database;

    atomic_int games_in_use;       /* those numbered below this are not released */
    atomic_int notices[RIG_GAMES]; /* calls of `release` that agreed, and of `changed` */
    atomic_int general_notices;    /* calls of `changed` for any game */
} rig;

/* Options left at zero are generous. A `location` is used in place of a new database. */
rig *rig_open(store_options options);
void rig_reopen(rig *test);
void rig_close(rig *test);

/* Returns why the store would not open, and fails the test if it does. */
failure rig_refusal(const char *location);

id rig_id(int game);
int rig_number(const id *game);

/* A commit of `text`, made now. */
store_commit rig_change(int game, uint32_t revision, const char *text);

store_result rig_commit(rig *test, store_commit *commit);

/* Queues all the commits together, and waits for the last answer. */
void rig_commit_all(rig *test, store_commit *commits, size_t count);

store_result rig_append(rig *test, int game, uint32_t revision, const char *text);

/* Creates a game that was last active `age_ms` ago. */
store_result rig_create(rig *test, int game, int64_t age_ms, int moves, bool ended);

/* An "easy" record for a game, dated by its number. */
store_record rig_record(int game, int64_t time_ms, const char *player);

/* Creates the record's game and wins it. Returns the rank. */
int rig_win(rig *test, store_record record);

/* The caller frees what these two put in the request. */
store_result rig_load(rig *test, store_load *load);
store_result rig_list(rig *test, store_listing *listing);
store_result rig_remove(rig *test, store_removal *removal);

bool rig_has(rig *test, int game);
void rig_expect(rig *test, int game, uint32_t revision, const char *history);

/* Expects a listing, by default of ten "easy" records, to read "TOTAL: RANK=GAME RANK=GAME ...". */
void rig_expect_listing(rig *test, store_listing listing, const char *expected);
#define RIG_EVERYONE ((store_listing){.max_hints = -1})

/* The value of a sample, such as "store_games". */
int64_t rig_metric(const rig *test, const char *sample);

#endif
