/* `minesweeperd copy`, from SQLite into PostgreSQL. */
#include "support/audit.h"
#include "support/cluster.h"
#include "support/daemon.h"
#include "support/database.h"
#include "support/play.h"
#include "support/rig.h"
#include "support/suite.h"

static char folder[SCRATCH_PATH_SIZE], file[SCRATCH_PATH_SIZE], url[SCRATCH_PATH_SIZE];

static void make_databases(void)
{
    scratch_folder(folder);
    scratch_path(file, folder, "games.db");
    database_create(folder, url);
}

static void drop_databases(void)
{
    database_drop(url);
}

static void expect_copy(const char *to, int status, const char *said)
{
    process *copy = daemon_run(&(daemon_options){.args = LIST("copy", "--to", to), .db = file});

    assert_contains(copy->errors, said);
    ck_assert_int_eq(copy->status, status);
    process_free(copy);
}

START_TEST(games_and_records_arrive_whole_even_after_a_crash)
{
    test_daemon *before = daemon_start(&(daemon_options){.db = file});
    audit *players = audit_start(before->port, false);
    test_game winner =
        play_adopt(before->client, play_ranked_win(before->client, "'player':'지뢰'"));
    const reply *records = client_get(before->client, API "/records?noGuess=true");
    const reply *replay = play_replay(&winner);

    audit_await(players, 1000);
    expect_copy(url, 1, "in use by another server");
    daemon_kill(before);
    expect_copy(url, 0, "copied ");

    test_daemon *after = daemon_start(&(daemon_options){.db = url});
    audit_move(players, after->port);
    audit_await(players, 200);
    audit_finish(players, after->client);
    winner.client = after->client;
    ck_assert_str_eq(client_get(after->client, API "/records?noGuess=true")->body, records->body);
    ck_assert_str_eq(play_replay(&winner)->body, replay->body);
    cluster_check(url);
    daemon_stop(after);
    daemon_stop(before);
}

START_TEST(a_large_copy_shows_its_progress_and_is_made_only_once)
{
    static test_commit commits[12000];
    rig *source = rig_open((rig_options){.location = file});

    for (int game = 0; game < LENGTH_OF(commits); game++)
        commits[game] = rig_change(game, 0, "setup");
    rig_commit_all(source, commits, LENGTH_OF(commits));
    rig_close(source);
    expect_copy(url, 0, "copied 10000 of 12000 games\ncopied 12000 of 12000 games\n");
    expect_copy(url, 1, "already holds games");
    ck_assert_int_eq(cluster_run(url, "SELECT count(*) FROM minesweeper.games"), 12000);
    cluster_check(url);
}

START_TEST(a_copy_that_fails_leaves_nothing_behind)
{
    failure why;

    expect_copy(url, 1, "No such file");
    ck_assert_int_eq(
        cluster_run(url, "SELECT count(*) FROM pg_namespace WHERE nspname = 'minesweeper'"), 0);
    ck_assert(!store_copy(file, "other.db", NULL, &why));
    assert_contains(why.text, "postgresql://");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("copy");
    TCase *copies = suite_add_case(suite, "copy");

    tcase_add_checked_fixture(copies, make_databases, drop_databases);
    tcase_add_test(copies, games_and_records_arrive_whole_even_after_a_crash);
    tcase_add_test(copies, a_large_copy_shows_its_progress_and_is_made_only_once);
    tcase_add_test(copies, a_copy_that_fails_leaves_nothing_behind);
    return suite;
}
