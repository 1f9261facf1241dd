/* Backing up and restoring, with the commands that docs/storage.md gives. */
#include "support/audit.h"
#include "support/daemon.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

/* Runs, in the daemon's folder, the first shell block under a heading of the manual. */
static void follow_manual(const test_daemon *server, const char *heading)
{
    char *manual = scratch_read("docs/storage.md", NULL);
    char *program = allocated(strdup(daemon_program()));
    char *section = strstr(manual, heading);
    char *script = section ? strstr(section, "```sh\n") : NULL;
    char *path_setting;

    require(script, "docs/storage.md has no commands under %s", heading);
    script += strlen("```sh\n");
    script[strcspn(script, "`")] = '\0';
    ck_assert_int_gt(asprintf(&path_setting, "PATH=%s:/usr/bin:/bin", dirname(program)), 0);

    process *shell = process_run(&(process_options){.program = "/bin/sh",
                                                    .args = LIST("-ec", script),
                                                    .env = LIST(path_setting),
                                                    .folder = server->folder});
    require(shell->status == 0, "%s failed: %s", script, shell->errors);
    process_free(shell);
    free(path_setting);
    free(program);
    free(manual);
}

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
        follow_manual(server, "### Backing up");
        sqlite_file_check(scratch_path(backup, server->folder, "backup.db"));
    }
    play_dig(&game, 1, 2);
    audit_await(players, 300);
    audit_finish(players, server->client);

    daemon_kill(server); /* leaves a WAL that must not be applied to the backup */
    follow_manual(server, "### Restoring");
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

Suite *test_suite(void)
{
    Suite *suite = suite_create("backup");
    TCase *backups = suite_add_case(suite, "backup");

    tcase_add_test(backups, a_backup_taken_under_load_restores_that_moment);
    tcase_add_test(backups, a_backup_of_a_missing_database_fails_and_keeps_the_last_one);
    return suite;
}
