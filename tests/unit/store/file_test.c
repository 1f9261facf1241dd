/* Opening, migrating and backing up SQLite files. */
#include "base/clock.h"
#include "store/sqlite/file.h"
#include "support/reply.h"
#include "support/rig.h"
#include "support/sqlite_file.h"
#include "support/suite.h"
#include "tables/schema.h"

#include <stdlib.h>
#include <unistd.h>

static char folder[SCRATCH_PATH_SIZE];
static char path[SCRATCH_PATH_SIZE];

static void name_file(void)
{
    scratch_folder(folder);
    scratch_path(path, folder, "games.db");
}

static void expect_refusal(const char *location, const char *cause)
{
    failure why = rig_refusal(location);

    assert_contains(why.text, cause);
    assert_lacks(why.text, "hunter2");
}

static void expect_refusal_untouched(const char *cause)
{
    size_t size;
    size_t size_after;
    char *before = scratch_read(path, &size);

    expect_refusal(path, cause);

    char *after = scratch_read(path, &size_after);
    ck_assert(size == size_after && memcmp(before, after, size) == 0);
    ck_assert_int_eq(sqlite_file_size(path, "-wal"), -1);
    free(before);
    free(after);
}

START_TEST(a_file_that_is_no_database_is_left_alone)
{
    scratch_write(path, "My notes, which are precious.\n", 30);
    expect_refusal_untouched("not a database");
    ck_assert_int_eq(sqlite_file_size(path, ".lock"), -1);
}

START_TEST(another_programs_database_is_left_alone)
{
    static const char *const others[] = {
        "CREATE TABLE invoices (total)",
        "CREATE TABLE games (name); PRAGMA user_version = 1",
        "PRAGMA journal_mode = WAL; PRAGMA application_id = 7",
    };

    sqlite_file_run(path, others[_i]);
    expect_refusal_untouched("another program's database");
    ck_assert_int_eq(sqlite_file_size(path, ".lock"), -1);
}

START_TEST(a_newer_releases_database_is_left_alone)
{
    rig_close(rig_open((rig_options){.location = path}));
    sqlite_file_run(path, "PRAGMA user_version = 99");
    expect_refusal_untouched("schema 99, from a newer release");
}

START_TEST(a_second_store_is_refused_under_any_name)
{
    rig *first = rig_open((rig_options){.location = path});
    char link[SCRATCH_PATH_SIZE];

    ck_assert_int_eq(symlink(path, scratch_path(link, folder, "link.db")), 0);
    expect_refusal(path, "in use by another server");
    expect_refusal(link, "in use by another server");
    ck_assert_int_eq(rig_append(first, 1, 0, "setup"), STORE_OK);
    rig_close(first);
}

START_TEST(a_location_that_names_no_file_is_refused_without_its_password)
{
    expect_refusal(scratch_path(path, folder, "missing/games.db"), "No such file or directory");
    expect_refusal(folder, "Is a directory");
    expect_refusal("", "neither a file nor a postgresql:// URL");
    expect_refusal("postgress://ada:hunter2@127.0.0.1/games", "neither a file nor");
    expect_refusal("dbname=games password=hunter2", "neither a file nor");
}

/* Migrates to a later release's schema, whose further steps are given. */
static bool migrate(const char *next_step, const char *last_step)
{
    const sql_step *steps[] = {&schema_1, &schema_2, &(sql_step){.common = next_step},
                               &(sql_step){.sqlite = last_step, .postgres = "not for SQLite"}};
    database_file file = {.lock = -1};

    sql_open_sqlite(&file.db, path, SQLITE_OPEN_READWRITE);
    database_file_migrate(&file, &(sql_schema){steps, LENGTH_OF(steps)});

    bool migrated = sql_end(&file.db) == SQL_OK;
    database_file_close(&file);
    return migrated;
}

static void store_a_win(void)
{
    rig *test = rig_open((rig_options){.location = path});

    rig_win(test, rig_record(1, 10, "Ada"));
    rig_append(test, 2, 0, "unfolded");
    rig_close(test);
}

static void expect_the_win(const char *location)
{
    rig *test = rig_open((rig_options){.location = location});

    rig_expect(test, 1, 2, "setup win");
    rig_expect(test, 2, 1, "unfolded");
    rig_expect_listing(test, RIG_EVERYONE, "1: 1=1");
    rig_close(test);
}

START_TEST(a_migration_takes_each_step_once_and_keeps_a_copy)
{
    char copy[SCRATCH_PATH_SIZE];

    store_a_win();
    ck_assert_int_eq(sqlite_file_size(path, ".schema-0"), -1);
    for (int start = 0; start < 2; start++)
        ck_assert(migrate("ALTER TABLE records ADD COLUMN stars DEFAULT 1",
                          "UPDATE records SET stars = stars + 1"));
    ck_assert_int_eq(sqlite_file_run(path, "SELECT stars FROM records"), 2);
    ck_assert_int_eq(sqlite_file_run(path, "PRAGMA user_version"), 4);
    expect_the_win(scratch_path(copy, folder, "games.db.schema-2"));
}

START_TEST(a_migration_that_fails_changes_nothing)
{
    store_a_win();
    ck_assert(!migrate("DROP TABLE records", "UPDATE no_such_table SET x = 1"));
    expect_the_win(path);
}

START_TEST(a_backup_replaces_its_target_but_never_the_database)
{
    char copy[SCRATCH_PATH_SIZE];
    failure why;

    store_a_win();
    scratch_write(scratch_path(copy, folder, "copy.db"), "old", 3);
    ck_assert(store_backup(path, copy, &why));
    expect_the_win(copy);

    ck_assert(!store_backup(path, scratch_path(copy, folder, "./games.db"), &why));
    assert_contains(why.text, "would replace the database itself");
    ck_assert(!store_backup(path, scratch_path(copy, folder, "games.db-wal"), &why));
    ck_assert(!store_backup(path, scratch_path(copy, folder, "missing/copy.db"), &why));
    assert_contains(why.text, "No such file or directory");
    ck_assert(!store_backup(path, folder, &why));
    expect_the_win(path);
}

START_TEST(there_is_no_backup_of_what_is_not_a_sqlite_file)
{
    char copy[SCRATCH_PATH_SIZE];
    failure why;

    scratch_path(copy, folder, "copy.db");
    ck_assert(!store_backup(path, copy, &why));
    ck_assert(!store_backup(":memory:", copy, &why));
    ck_assert(!store_backup("postgresql://ada:hunter2@127.0.0.1/games", copy, &why));
    assert_contains(why.text, "pg_dump");
    assert_lacks(why.text, "hunter2");
    ck_assert(sqlite_file_size(path, "") == -1 && sqlite_file_size(copy, "") == -1);
}

static bool release_any(void *context, const id *game)
{
    (void)context, (void)game;
    return true;
}

START_TEST(after_a_long_absence_expiry_is_only_put_off)
{
    enum {
        DELAY_MS = 600
    };
    rig *test = rig_open((rig_options){.location = path, .game_ttl_ms = 3 * DAY_MS});
    store_options options = rig_store_options(test->options);
    failure why;

    rig_create(test, 1, 2 * DAY_MS, 0, true);
    store_close(test->db);
    options.game_ttl_ms = DAY_MS;
    options.expiry_delay_ms = DELAY_MS;

    int64_t opened_ms = clock_monotonic_us() / 1000;
    test->db = allocated(store_open(&options, &(store_listener){.release = release_any}, &why));
    eventually(!rig_has(test, 1));
    ck_assert_int_ge(clock_monotonic_us() / 1000 - opened_ms, DELAY_MS);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: files");
    TCase *files = suite_add_case(suite, "files");

    tcase_add_checked_fixture(files, name_file, NULL);
    tcase_add_test(files, a_file_that_is_no_database_is_left_alone);
    tcase_add_loop_test(files, another_programs_database_is_left_alone, 0, 3);
    tcase_add_test(files, a_newer_releases_database_is_left_alone);
    tcase_add_test(files, a_second_store_is_refused_under_any_name);
    tcase_add_test(files, a_location_that_names_no_file_is_refused_without_its_password);
    tcase_add_test(files, a_migration_takes_each_step_once_and_keeps_a_copy);
    tcase_add_test(files, a_migration_that_fails_changes_nothing);
    tcase_add_test(files, a_backup_replaces_its_target_but_never_the_database);
    tcase_add_test(files, there_is_no_backup_of_what_is_not_a_sqlite_file);
    tcase_add_test(files, after_a_long_absence_expiry_is_only_put_off);
    return suite;
}
