/*
 * A store on a new database (see database.h), with calls that wait for their answers.
 * Games go by number, and their histories are text.
 */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "store/store.h"
#include "support/scratch.h"
#include "tables/records.h"

#include <stdatomic.h>

enum {
    RIG_GAMES = 4096, /* those whose notices are counted */
    MINUTE_MS = 60 * 1000,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS,
};

/* Those of the store, and the length of a list of records. */
typedef struct rig_options {
    const char *location;
    bool sync_full;
    int64_t game_ttl_ms, max_games, max_bytes;
    int max_records;
} rig_options;

/* A commit, with what it does to the records. */
typedef struct test_commit {
    id game;
    uint32_t revision;
    const void *bytes;
    size_t size;
    int64_t active_ms;
    int moves;
    bool ended;
    const record *record;      /* to enter, or NULL */
    const char *record_player; /* a new name for its record, or NULL */
    const char *statement;     /* any other to run with it, or NULL */

    store_result result;
    int record_rank;
} test_commit;

typedef struct test_listing {
    const char *const *difficulties;
    size_t difficulty_count;
    bool no_guess;
    const char *player;
    int max_hints, limit, offset;

    record *records;
    size_t count;
    int64_t total;
} test_listing;

/* Of a player's records or, if `player` is NULL, a game's. */
typedef struct test_removal {
    const char *player;
    id game;
} test_removal;

typedef struct rig {
    store *db;
    rig_options options; /* change them before rig_reopen() */
    char folder[SCRATCH_PATH_SIZE];
    char location[SCRATCH_PATH_SIZE];
    bool owns_database;

    atomic_int games_in_use;       /* those numbered below this are not released */
    atomic_int notices[RIG_GAMES]; /* calls of `release` that agreed, and of `changed` */
    atomic_int general_notices;    /* calls of `changed` for any game */
} rig;

/* Options left at zero are generous. A `location` is used in place of a new database. */
rig *rig_open(rig_options options);
void rig_reopen(rig *test);
void rig_close(rig *test);

store_options rig_store_options(rig_options options);

/* Returns why the store would not open, and fails the test if it does. */
failure rig_refusal(const char *location);

id rig_id(int game);
int rig_number(const id *game);

/* A commit of `text`, made now. */
test_commit rig_change(int game, uint32_t revision, const char *text);

store_result rig_commit(rig *test, test_commit *commit);

/* Queues all the commits together, and waits for the last answer. */
void rig_commit_all(rig *test, test_commit *commits, size_t count);

store_result rig_append(rig *test, int game, uint32_t revision, const char *text);

/* Creates a game that was last active `age_ms` ago. */
store_result rig_create(rig *test, int game, int64_t age_ms, int moves, bool ended);

/* An "easy" record for a game, dated by its number. */
record rig_record(int game, int64_t time_ms, const char *player);

/* Creates the record's game and wins it. Returns the rank. */
int rig_win(rig *test, record entry);

/* The caller frees what these two put in the request. */
store_result rig_load(rig *test, store_load *load);
store_result rig_list(rig *test, test_listing *listing);

store_result rig_remove(rig *test, test_removal *removal);

/* Runs a task, and waits for it. */
typedef void rig_work(sql *db, void *context);
store_result rig_run(rig *test, bool writes, rig_work *work, void *context);

bool rig_has(rig *test, int game);
void rig_expect(rig *test, int game, uint32_t revision, const char *history);

/* Expects a listing, by default of ten "easy" records, to read "TOTAL: RANK=GAME RANK=GAME ...". */
void rig_expect_listing(rig *test, test_listing listing, const char *expected);
#define RIG_EVERYONE ((test_listing){.max_hints = -1})

/* The value of a sample, such as "store_games". */
int64_t rig_metric(const rig *test, const char *sample);

#endif
