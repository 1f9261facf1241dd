/* A disk that fails, made by wrapping SQLite's own file system layer. */
#include "base/log.h"
#include "support/rig.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_int writes_until_fault; /* the write or sync that brings it to 0 fails */
static atomic_bool disk_is_full, disk_is_unreadable;
static atomic_int syncs;

static sqlite3_vfs *real_vfs;
static sqlite3_io_methods real_methods;

static bool write_fails(void)
{
    return atomic_fetch_sub(&writes_until_fault, 1) == 1 || disk_is_full;
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    if (!write_fails())
        return real_methods.xWrite(file, bytes, size, offset);
    real_methods.xWrite(file, bytes, size / 2, offset);
    return disk_is_full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

/* No test cuts the power, so none need wait for a real sync. */
static int faulty_sync(sqlite3_file *file, int flags)
{
    (void)file;
    (void)flags;
    syncs++;
    return write_fails() ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int faulty_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    return disk_is_unreadable ? SQLITE_IOERR_READ : real_methods.xRead(file, bytes, size, offset);
}

/* A file's changed methods are kept in the spare room after it. */
static int faulty_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out)
{
    int code = real_vfs->xOpen(real_vfs, name, file, flags, out);
    sqlite3_io_methods *methods = (void *)((char *)file + real_vfs->szOsFile);

    (void)vfs;
    if (code != SQLITE_OK)
        return code;
    if (!real_methods.xWrite)
        real_methods = *file->pMethods;
    *methods = *file->pMethods;
    methods->xWrite = faulty_write;
    methods->xSync = faulty_sync;
    methods->xRead = faulty_read;
    file->pMethods = methods;
    return code;
}

static void install_faults(void)
{
    static sqlite3_vfs faulty;

    real_vfs = sqlite3_vfs_find(NULL);
    faulty = *real_vfs;
    faulty.zName = "faulty";
    faulty.szOsFile += sizeof(sqlite3_io_methods);
    faulty.xOpen = faulty_open;
    ck_assert_int_eq(sqlite3_vfs_register(&faulty, true), SQLITE_OK);
    log_set_level(LOG_LEVEL_ERROR + 1);
}

enum {
    STEPS = 8,
    EVICTING_STEP = 5,
};

/* Between them these journal, fold, evict, and enter, rename, drop and remove records. */
static store_result take_step(rig *test, int step)
{
    static const struct {
        int game;
        uint32_t revision;
        int64_t record_ms;
    } commits[STEPS] = {{1, 0, 0},  {1, 1, 20}, {2, 0, 0}, {1, 2, 0},
                        {2, 1, 10}, {3, 0, 0},  {3, 1, 0}};
    test_commit commit = rig_change(commits[step].game, commits[step].revision, "bytes");
    record entry = rig_record(commits[step].game, commits[step].record_ms, "Ada");

    if (step == STEPS - 1) {
        test->games_in_use = RIG_GAMES; /* or upkeep would evict the freed game in its own time */
        return rig_remove(test, &(test_removal){.player = "Ada"});
    }
    commit.ended = commit.revision > 0 && commits[step].game < 3;
    commit.record = entry.time_ms > 0 ? &entry : NULL;
    commit.record_player = commit.revision == 2 ? "Bo" : NULL;
    return rig_commit(test, &commit);
}

/* All that can be read from the store, as text for the caller to free. */
static char *describe(rig *test)
{
    test_listing listing = {
        .difficulties = LIST("easy"), .difficulty_count = 1, .max_hints = -1, .limit = 9};
    buffer text = {0};

    for (int game = 1; game <= 3; game++) {
        store_load load = {.game = rig_id(game)};
        store_result result = rig_load(test, &load);

        buffer_add_format(&text, "(%d r%u %zu #%d) ", result, load.revision, load.bytes.size,
                          load.record_rank);
        buffer_free(&load.bytes);
    }
    require(rig_list(test, &listing) == STORE_OK, "the records cannot be read");
    for (size_t i = 0; i < listing.count; i++)
        buffer_add_format(&text, "%d:%s ", rig_number(&listing.records[i].game),
                          listing.records[i].player);
    free(listing.records);
    buffer_text(&text);
    return allocated(text.data);
}

static void expect_description(rig *test, const char *expected, int fault)
{
    char *found = describe(test);

    require(strcmp(found, expected) == 0, "fault %d left %s, not %s", fault, found, expected);
    free(found);
}

/* Room for a new game is made in a transaction of its own, which may have got through. */
static void expect_nothing_stored(rig *test, int step, char *const *states, int fault)
{
    bool has_made_room = step == EVICTING_STEP && !rig_has(test, 1);
    char *expected;

    require(asprintf(&expected, "%.*s%s", (int)strcspn(states[step + has_made_room], ")"),
                     states[step + has_made_room], strchr(states[step], ')')) > 0,
            "out of memory");
    expect_description(test, expected, fault);
    free(expected);
}

static const rig_options small = {.sync_full = true, .max_games = 1, .max_records = 1};

/* Returns whether the fault came about. */
static bool play_with_fault(int fault, char *const *states)
{
    rig *test = rig_open(small);

    writes_until_fault = fault;
    for (int step = 0; step < STEPS; step++) {
        store_result result = take_step(test, step);

        if (result == STORE_UNAVAILABLE) {
            expect_nothing_stored(test, step, states, fault);
            rig_reopen(test); /* quicker than waiting for it to recover */
            expect_nothing_stored(test, step, states, fault);
            result = take_step(test, step);
        }
        require(result == STORE_OK, "fault %d: step %d gave %d", fault, step, result);
        expect_description(test, states[step + 1], fault);
    }
    rig_reopen(test);

    bool came_about = atomic_exchange(&writes_until_fault, 0) <= 0;
    expect_description(test, states[STEPS], fault);
    sqlite_file_check(test->location);
    rig_close(test);
    return came_about;
}

START_TEST(whichever_write_fails_a_commit_is_whole_or_absent)
{
    rig *test = rig_open(small);
    char *states[STEPS + 1] = {describe(test)};
    int fault = 1;

    for (int step = 0; step < STEPS; step++) {
        ck_assert_int_eq(take_step(test, step), STORE_OK);
        states[step + 1] = describe(test);
        ck_assert_str_ne(states[step + 1], states[step]);
    }
    rig_close(test);

    while (play_with_fault(fault, states))
        fault++;
    ck_assert_int_gt(fault, 50);
    for (int step = 0; step <= STEPS; step++)
        free(states[step]);
}

START_TEST(whichever_write_fails_in_the_first_start_the_second_works)
{
    char folder[SCRATCH_PATH_SIZE];
    char path[SCRATCH_PATH_SIZE];
    store_options options = {.location = path};
    failure why;
    store *db = NULL;
    int fault = 0;

    while (!db) {
        scratch_folder(folder);
        scratch_path(path, folder, "games.db");
        writes_until_fault = ++fault;
        db = store_open(&options, &(store_listener){0}, &why);
        writes_until_fault = 0;
        if (!db)
            rig_close(rig_open((rig_options){.location = path}));
    }
    store_close(db);
    ck_assert_int_gt(fault, 1);
}

START_TEST(a_full_disk_refuses_writes_serves_reads_and_clears_by_itself)
{
    rig *test = rig_open((rig_options){0});

    rig_append(test, 1, 0, "setup");
    disk_is_full = true;
    ck_assert_int_eq(rig_append(test, 1, 1, " lost"), STORE_UNAVAILABLE);
    ck_assert(!store_is_ready(test->db));
    ck_assert_int_eq(rig_append(test, 2, 0, "lost"), STORE_UNAVAILABLE);
    ck_assert_int_eq(rig_remove(test, &(test_removal){.player = "Ada"}), STORE_UNAVAILABLE);
    rig_expect(test, 1, 1, "setup");
    rig_expect_listing(test, RIG_EVERYONE, "0:");

    disk_is_full = false;
    eventually(store_is_ready(test->db));
    ck_assert_int_eq(rig_append(test, 1, 1, " kept"), STORE_OK);
    ck_assert_int_eq(rig_metric(test, "store_failures_total"), 3);
    rig_reopen(test);
    rig_expect(test, 1, 2, "setup kept");
    ck_assert(!rig_has(test, 2));
    rig_close(test);
}

START_TEST(a_game_that_cannot_be_read_is_not_taken_for_missing)
{
    static char history[20000]; /* on pages that a start does not read */
    rig *test = rig_open((rig_options){0});
    record entry = rig_record(1, 10, "Ada");
    store_load load = {.game = rig_id(1)};
    test_listing listing = {.difficulties = LIST("easy"), .difficulty_count = 1, .limit = 1};

    memset(history, 'x', sizeof history - 1);
    test_commit commit = rig_change(1, 0, history);
    commit.record = &entry;
    rig_commit(test, &commit);
    rig_reopen(test);
    disk_is_unreadable = true;
    ck_assert_int_eq(rig_load(test, &load), STORE_UNAVAILABLE);
    ck_assert_int_eq(rig_list(test, &listing), STORE_UNAVAILABLE);
    ck_assert_ptr_null(listing.records);
    disk_is_unreadable = false;
    rig_expect(test, 1, 1, history);
    rig_close(test);
}

START_TEST(only_a_full_sync_waits_for_the_disk_at_each_commit)
{
    rig *test = rig_open((rig_options){.sync_full = _i});

    rig_append(test, 1, 0, "setup");
    syncs = 0;
    for (uint32_t revision = 1; revision <= 5; revision++)
        rig_append(test, 1, revision, " move");
    ck_assert_int_eq(syncs, _i ? 5 : 0);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: faults");
    TCase *faults = suite_add_case(suite, "faults");

    tcase_add_checked_fixture(faults, install_faults, NULL);
    tcase_add_test(faults, whichever_write_fails_a_commit_is_whole_or_absent);
    tcase_add_test(faults, whichever_write_fails_in_the_first_start_the_second_works);
    tcase_add_test(faults, a_full_disk_refuses_writes_serves_reads_and_clears_by_itself);
    tcase_add_test(faults, a_game_that_cannot_be_read_is_not_taken_for_missing);
    tcase_add_loop_test(faults, only_a_full_sync_waits_for_the_disk_at_each_commit, 0, 2);
    return suite;
}
