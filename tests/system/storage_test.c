/* A database that cannot be used stops the start with one line. No start or check harms it. */
#include "support/daemon.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <linux/capability.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[SCRATCH_PATH_SIZE];
static char path[SCRATCH_PATH_SIZE];

static void name_file(void)
{
    scratch_folder(folder);
    scratch_path(path, folder, "games.db");
}

/* Makes permissions bind root too. For anyone else it fails, and need not succeed. */
static void obey_permissions(void)
{
    (void)prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
}

static void expect_failed_start(const char *cause)
{
    process *start = daemon_run(&(daemon_options){.db = path, .prepare = obey_permissions});

    ck_assert_int_eq(start->status, 1);
    ck_assert_str_eq(start->output, "");
    assert_contains(start->errors, path);
    assert_contains(start->errors, cause);
    ck_assert_str_eq(strchr(start->errors, '\n'), "\n");
    process_free(start);
}

START_TEST(a_second_server_on_the_same_file_is_turned_away)
{
    test_daemon *first = daemon_start(&(daemon_options){.db = path});
    test_game game = play_start(first->client, "{}");

    expect_failed_start("in use by another server");
    assert_json(play_flag(&game, 0, 0), "{'version':1}");
    daemon_kill(first);
    daemon_restart(first);
    assert_json(play_state(&game), "{'version':1}");
    daemon_stop(first);
}

START_TEST(a_lock_file_that_cannot_be_written_still_serves_as_the_lock)
{
    char lock[SCRATCH_PATH_SIZE + 8];

    (void)snprintf(lock, sizeof lock, "%s.lock", path);
    scratch_write(lock, "", 0);
    ck_assert_int_eq(chmod(lock, 0444), 0);

    test_daemon *first = daemon_start(&(daemon_options){.db = path, .prepare = obey_permissions});
    expect_failed_start("in use by another server");
    daemon_stop(first);
}

START_TEST(a_port_in_use_stops_the_start_before_the_database_is_touched)
{
    test_daemon *first = daemon_start(NULL);
    process *second = daemon_run(
        &(daemon_options){.args = LIST("--port", strrchr(first->url, ':') + 1), .db = path});

    ck_assert_int_eq(second->status, 1);
    assert_contains(second->errors, "cannot listen on 127.0.0.1 port ");
    ck_assert_int_eq(sqlite_file_size(path, ""), -1);
    process_free(second);
    daemon_stop(first);
}

START_TEST(a_file_that_is_no_database_stops_the_start)
{
    scratch_write(path, "notes\n", 6);
    expect_failed_start("not a database");

    char *after = scratch_read(path, NULL);
    ck_assert_str_eq(after, "notes\n");
    free(after);
}

START_TEST(a_folder_that_cannot_be_written_stops_the_start)
{
    bool has_database = _i;

    if (has_database)
        daemon_stop(daemon_start(&(daemon_options){.db = path}));
    ck_assert_int_eq(chmod(folder, 0500), 0);
    expect_failed_start("its folder cannot be written: Permission denied");
    ck_assert_int_eq(chmod(folder, 0700), 0);
}

START_TEST(a_file_that_cannot_be_written_stops_the_start_and_no_later_one)
{
    daemon_options options = {.db = path, .prepare = obey_permissions};

    daemon_stop(daemon_start(&options));
    ck_assert_int_eq(chmod(path, 0400), 0);
    expect_failed_start("it cannot be written");
    ck_assert_int_eq(chmod(path, 0600), 0);

    test_daemon *server = daemon_start(&options);
    assert_status(client_post(server->client, API "/start", "{}"), 200);
    daemon_stop(server);
}

static void expect_check(int status, const char *said)
{
    process *check = daemon_run(
        &(daemon_options){.args = LIST("check"), .db = path, .prepare = obey_permissions});

    assert_contains(status == 0 ? check->output : check->errors, said);
    ck_assert_int_eq(check->status, status);
    process_free(check);
}

START_TEST(check_reads_what_cannot_be_written_and_leaves_nothing_beside_it)
{
    const char *locked = _i ? folder : path;

    daemon_stop(daemon_start(&(daemon_options){.db = path}));
    ck_assert_int_eq(chmod(locked, 0500), 0);
    expect_check(0, "faults found: 0");
    ck_assert_int_eq(chmod(locked, 0700), 0);
    ck_assert_int_eq(sqlite_file_size(path, "-wal"), -1);
    ck_assert_int_eq(sqlite_file_size(path, "-shm"), -1);
}

START_TEST(check_leaves_the_wal_of_a_crash_alone)
{
    test_daemon *server = daemon_start(&(daemon_options){.db = path});

    play_start(server->client, "{}");
    daemon_kill(server);

    int64_t wal_size = sqlite_file_size(path, "-wal");
    ck_assert_int_gt(wal_size, 0);
    expect_check(0, "games readable: 1;");
    scratch_write(path, "", 0);
    expect_check(1, "it is empty");
    ck_assert_int_eq(sqlite_file_size(path, "-wal"), wal_size);
    daemon_restart(server);
    daemon_stop(server);
}

START_TEST(check_reads_a_wal_that_was_copied_without_its_index)
{
    test_daemon *server = daemon_start(&(daemon_options){.db = path, .prepare = obey_permissions});
    const char *locked = _i ? folder : path;
    char index[SCRATCH_PATH_SIZE];

    test_game game = play_start(server->client, "{}");
    daemon_kill(server);
    scratch_path(index, folder, "games.db-shm");
    ck_assert_int_eq(unlink(index), 0);
    ck_assert_int_eq(chmod(locked, 0500), 0);
    expect_check(0, "games readable: 1;");
    ck_assert_int_eq(chmod(locked, 0700), 0);
    ck_assert_int_eq(sqlite_file_size(path, "-shm"), -1);
    daemon_restart(server);
    assert_json(play_flag(&game, 0, 0), "{'version':1}");
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("storage");
    TCase *starts = suite_add_case(suite, "bad starts");

    tcase_add_checked_fixture(starts, name_file, NULL);
    tcase_add_test(starts, a_second_server_on_the_same_file_is_turned_away);
    tcase_add_test(starts, a_lock_file_that_cannot_be_written_still_serves_as_the_lock);
    tcase_add_test(starts, a_port_in_use_stops_the_start_before_the_database_is_touched);
    tcase_add_test(starts, a_file_that_is_no_database_stops_the_start);
    tcase_add_loop_test(starts, a_folder_that_cannot_be_written_stops_the_start, 0, 2);
    tcase_add_test(starts, a_file_that_cannot_be_written_stops_the_start_and_no_later_one);
    tcase_add_loop_test(starts, check_reads_what_cannot_be_written_and_leaves_nothing_beside_it, 0,
                        2);
    tcase_add_test(starts, check_leaves_the_wal_of_a_crash_alone);
    tcase_add_loop_test(starts, check_reads_a_wal_that_was_copied_without_its_index, 0, 2);
    return suite;
}
