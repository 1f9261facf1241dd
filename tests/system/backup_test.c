/* Backing up and restoring, with the commands that docs/storage.md gives. */
#include "support/audit.h"
#include "support/damage.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

START_TEST(a_backup_taken_under_load_restores_that_moment)
{
    test_daemon *server = daemon_start(NULL);
    audit *players = audit_start(server->port, false);
    test_game game = play_start(server->client, "{'layout':['*.*','...']}");
    char backup[SCRATCH_PATH_SIZE];

    play_ranked_win(server->client, "'player':'Ada'");
    for (int col = 0; col < 2; col++) {
        audit_await(players, 300);
        play_dig(&game, 1, col);
        damage_follow_manual(server, "### Backing up");
        sqlite_file_check(scratch_path(backup, server->folder, "backup.db"));
    }
    play_dig(&game, 1, 2);
    audit_await(players, 300);
    audit_finish(players, server->client);

    daemon_kill(server); /* leaves a WAL that must not be applied to the backup */
    damage_follow_manual(server, "### Restoring");
    daemon_restart(server);
    assert_json(play_state(&game), "{'version':2,'board':['###','12#']}");
    assert_json(client_get(server->client, API "/records?noGuess=true"),
                "{'records':[{'player':'Ada'}]}");
    assert_json(play_dig(&game, 0, 1), "{'version':3}");
    sqlite_file_check(server->db);
    daemon_stop(server);
}

START_TEST(a_backup_of_a_missing_database_fails_and_keeps_the_last_one)
{
    char folder[SCRATCH_PATH_SIZE];
    char backup[SCRATCH_PATH_SIZE];

    scratch_folder(folder);
    scratch_write(scratch_path(backup, folder, "backup.db"), "last", 4);

    process *run = daemon_run(&(daemon_options){.args = LIST("backup", backup), .db = "typo.db"});
    ck_assert_int_eq(run->status, 1);
    assert_contains(run->errors, "typo.db");
    assert_contains(run->errors, "No such file");
    ck_assert_int_eq(sqlite_file_size(backup, ""), 4);
    process_free(run);
}

START_TEST(a_backup_onto_a_live_database_is_refused)
{
    static const char *const suffixes[] = {"", "-wal", "-shm", ".lock"};
    test_daemon *old = daemon_start(NULL);
    test_daemon *live = daemon_start(NULL);
    test_game game = play_start(live->client, "{}");

    for (int i = 0; i < LENGTH_OF(suffixes); i++) {
        char target[2 * SCRATCH_PATH_SIZE];

        (void)snprintf(target, sizeof target, "%s%s", live->db, suffixes[i]);

        process *run = damage_run(old->db, 1, LIST("backup", target));
        assert_contains(run->errors, "is in use by a server");
        process_free(run);
    }
    daemon_kill(live);

    process *run = damage_run(old->db, 1, LIST("backup", live->db));
    assert_contains(run->errors, "was not closed");
    process_free(run);
    daemon_restart(live);
    assert_status(play_state(&game), 200);
    daemon_stop(live);
    daemon_stop(old);
}

START_TEST(a_backup_onto_a_stopped_servers_database_keeps_that_database)
{
    test_daemon *other = daemon_start(NULL);
    test_daemon *stopped = daemon_start(NULL);
    test_game game = play_start(stopped->client, "{}");
    char kept[2 * SCRATCH_PATH_SIZE];

    daemon_terminate(stopped);
    (void)snprintf(kept, sizeof kept, "%s.replaced", stopped->db);

    process *first = damage_run(other->db, 0, LIST("backup", stopped->db));
    process *again = damage_run(other->db, 0, LIST("backup", stopped->db));
    assert_contains(first->errors, kept);
    ck_assert_str_eq(again->errors, ""); /* this one replaced only a backup */
    process_free(first);
    process_free(again);

    ck_assert_int_eq(rename(kept, stopped->db), 0);
    daemon_restart(stopped);
    assert_status(play_state(&game), 200);
    daemon_stop(stopped);
    daemon_stop(other);
}

START_TEST(a_kept_database_is_not_replaced_while_it_is_in_use_or_has_a_wal)
{
    test_daemon *stopped = daemon_start(NULL);
    char kept[2 * SCRATCH_PATH_SIZE];

    daemon_terminate(stopped);
    (void)snprintf(kept, sizeof kept, "%s.replaced", stopped->db);

    test_daemon *live = daemon_start(&(daemon_options){.db = kept});
    test_daemon *other = daemon_start(NULL);
    test_game game = play_start(live->client, "{}");
    process *in_use = damage_run(other->db, 1, LIST("backup", stopped->db));
    daemon_kill(live);
    process *unclosed = damage_run(other->db, 1, LIST("backup", stopped->db));

    assert_contains(in_use->errors, ".replaced is in use by a server");
    assert_contains(unclosed->errors, "was not closed");
    process_free(in_use);
    process_free(unclosed);
    daemon_restart(live);
    assert_status(play_state(&game), 200);
    daemon_stop(live);
    daemon_stop(other);
    daemon_stop(stopped);
}

START_TEST(a_backup_replaces_no_folder_pipe_or_link_to_its_own_output)
{
    static const char *const names[] = {"folder", "pipe", "stdout", "stderr"};
    test_daemon *server = daemon_start(NULL);
    char path[SCRATCH_PATH_SIZE];

    ck_assert_int_eq(mkdir(scratch_path(path, server->folder, "folder"), 0700), 0);
    ck_assert_int_eq(mkfifo(scratch_path(path, server->folder, "pipe"), 0600), 0);
    ck_assert_int_eq(symlink("/proc/self/fd/1", scratch_path(path, server->folder, "stdout")), 0);
    ck_assert_int_eq(symlink("/proc/self/fd/2", scratch_path(path, server->folder, "stderr")), 0);
    for (int i = 0; i < LENGTH_OF(names); i++) {
        process *run =
            damage_run(server->db, 1, LIST("backup", scratch_path(path, server->folder, names[i])));

        assert_contains(run->errors, "name a file");
        process_free(run);
    }
    daemon_stop(server);
}

START_TEST(a_backup_of_a_damaged_journal_fails_and_keeps_the_last_one)
{
    test_daemon *server = daemon_start(NULL);
    char backup[SCRATCH_PATH_SIZE];

    play_start(server->client, "{}");
    daemon_terminate(server);
    damage_journal_byte(server->db, 0, 50);
    scratch_write(scratch_path(backup, server->folder, "backup.db"), "last", 4);

    process *run = damage_run(server->db, 1, LIST("backup", backup));
    assert_contains(run->errors, "its journal is damaged");
    ck_assert_int_eq(sqlite_file_size(backup, ""), 4);
    process_free(run);
    daemon_stop(server);
}

static size_t count_files(const char *folder)
{
    char pattern[SCRATCH_PATH_SIZE];
    glob_t found = {0};
    size_t count = glob(scratch_path(pattern, folder, "*"), 0, NULL, &found) ? 0 : found.gl_pathc;

    globfree(&found);
    return count;
}

static void limit_file_size(void)
{
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
}

START_TEST(an_interrupted_backup_leaves_nothing)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    test_daemon *server = daemon_start(NULL);
    char folder[SCRATCH_PATH_SIZE];
    char backup[SCRATCH_PATH_SIZE];

    daemon_terminate(server);
    sqlite_file_run(server->db, "CREATE TABLE ballast AS SELECT zeroblob(40000000)");
    scratch_folder(folder);
    scratch_path(backup, folder, "backup.db");
    for (int i = 0; i < LENGTH_OF(signals); i++) {
        process *run = process_start(&(process_options){
            .program = daemon_program(), .args = LIST("backup", backup, "--db", server->db)});

        eventually(process_figure(run, "io", "wchar:") >= 1 << 20);
        process_signal(run, signals[i]);
        process_wait(run);
        /* On a busy machine it may have finished first. */
        if (sqlite_file_size(backup, "") > 40000000)
            ck_assert_int_eq(remove(backup), 0);
        ck_assert_int_eq(count_files(folder), 0);
        process_free(run);
    }

    process *run = daemon_run(&(daemon_options){
        .args = LIST("backup", backup), .db = server->db, .prepare = limit_file_size});
    ck_assert_int_eq(run->status, 1);
    ck_assert_int_eq(count_files(folder), 0);
    process_free(run);
    daemon_stop(server);
}

START_TEST(a_backup_clears_old_partial_files_and_no_others)
{
    static const char *const names[] = {"backup.db.partial-Ab12Cd",
                                        "backup.db.partial-Ab12Cd-journal",
                                        "backup.db.partial-my-notes", "other.partial-Ab12Cd"};
    test_daemon *server = daemon_start(NULL);
    char folder[SCRATCH_PATH_SIZE];
    char path[SCRATCH_PATH_SIZE];

    scratch_folder(folder);
    for (int i = 0; i < LENGTH_OF(names); i++)
        scratch_write(scratch_path(path, folder, names[i]), "x", 1);
    process_free(
        damage_run(server->db, 0, LIST("backup", scratch_path(path, folder, "backup.db"))));
    for (int i = 0; i < LENGTH_OF(names); i++)
        ck_assert_int_eq(sqlite_file_size(scratch_path(path, folder, names[i]), ""),
                         i < 2 ? -1 : 1);
    daemon_stop(server);
}

START_TEST(a_file_of_schema_1_is_backed_up_checked_and_salvaged_without_migrating)
{
    char *dump = scratch_read("tests/fixtures/sqlite-1.sql", NULL);
    char folder[SCRATCH_PATH_SIZE];
    char old[SCRATCH_PATH_SIZE];
    char copy[SCRATCH_PATH_SIZE];

    scratch_folder(folder);
    sqlite_file_run(scratch_path(old, folder, "old.db"), dump);
    process_free(damage_run(old, 0, LIST("backup", scratch_path(copy, folder, "backup.db"))));
    ck_assert_int_eq(sqlite_file_run(copy, "PRAGMA user_version"), 1);

    process *check = damage_run(old, 0, LIST("check"));
    process *salvage = damage_run(old, 0, LIST("salvage", scratch_path(copy, folder, "new.db")));
    ck_assert_str_eq(strchr(check->output, ':'), strchr(salvage->output, ':'));
    sqlite_file_check(copy);
    ck_assert_int_eq(sqlite_file_run(copy, "SELECT count(*) FROM records"), 2);
    ck_assert_int_eq(sqlite_file_run(old, "PRAGMA user_version"), 1);

    damage_journal_byte(old, 0, 0);
    process_free(damage_run(old, 1, LIST("backup", copy)));
    process_free(salvage);
    process_free(check);
    free(dump);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("backup");
    TCase *backups = suite_add_case(suite, "backup");

    tcase_add_test(backups, a_backup_taken_under_load_restores_that_moment);
    tcase_add_test(backups, a_backup_of_a_missing_database_fails_and_keeps_the_last_one);
    tcase_add_test(backups, a_backup_onto_a_live_database_is_refused);
    tcase_add_test(backups, a_backup_onto_a_stopped_servers_database_keeps_that_database);
    tcase_add_test(backups, a_kept_database_is_not_replaced_while_it_is_in_use_or_has_a_wal);
    tcase_add_test(backups, a_backup_replaces_no_folder_pipe_or_link_to_its_own_output);
    tcase_add_test(backups, a_backup_of_a_damaged_journal_fails_and_keeps_the_last_one);
    tcase_add_test(backups, an_interrupted_backup_leaves_nothing);
    tcase_add_test(backups, a_backup_clears_old_partial_files_and_no_others);
    tcase_add_test(backups, a_file_of_schema_1_is_backed_up_checked_and_salvaged_without_migrating);
    return suite;
}
