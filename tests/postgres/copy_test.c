/* `minesweeperd copy`, from SQLite into PostgreSQL. */
#include "support/audit.h"
#include "support/cluster.h"
#include "support/daemon.h"
#include "support/damage.h"
#include "support/database.h"
#include "support/member.h"
#include "support/rig.h"
#include "support/sqlite_file.h"
#include "support/suite.h"
#include "tables/schema.h"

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

    assert_json(records, "{'total':1}");
    assert_status(replay, 200);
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

START_TEST(accounts_arrive_with_their_history_and_places_by_way_of_a_backup)
{
    static const char *const targets[] = {"account", "games", "leaderboard?" MEMBER_GAME,
                                          "leaderboard?" MEMBER_GAME "&period=month",
                                          "records?" MEMBER_GAME};
    char live[SCRATCH_PATH_SIZE];
    test_daemon *before = daemon_start(
        &(daemon_options){.db = scratch_path(live, folder, "live.db"), .args = LIST(ANY_SPEED)});
    member ada = member_join(before->client, "'name':'Ada'");

    member_win(before->client, 0);
    test_game in_play = member_game_in_play(before->client);
    process_free(daemon_run(&(daemon_options){.args = LIST("backup", file), .db = live}));
    expect_copy(url, 0, "copied 2 of 2");

    test_daemon *after = daemon_start(&(daemon_options){.db = url});
    as_member(after->client, &ada);
    for (int i = 0; i < LENGTH_OF(targets); i++) {
        const reply *copied = client_get(after->client, API "/%s", targets[i]);

        assert_status(copied, 200);
        ck_assert_str_eq(copied->body, client_get(before->client, API "/%s", targets[i])->body);
    }
    assert_problem(client_post(after->client, API "/accounts", "name=ADA"), 409, "name_taken",
                   NULL);
    in_play.client = after->client;
    play_resign(&in_play);
    assert_json(client_get(after->client, API "/account"), "{'statistics':[{'played':2,'won':1}]}");
    cluster_check(url);
    daemon_stop(after);
    daemon_stop(before);
}

START_TEST(no_table_is_missing_from_the_list_of_those_copied)
{
    int listed = 0;

    rig_close(rig_open((rig_options){.location = file}));
    while (portable_tables[listed])
        listed++;
    ck_assert_int_eq(listed,
                     sqlite_file_run(file, "SELECT count(*) FROM sqlite_master"
                                           " WHERE type = 'table'"
                                           " AND name NOT IN ('games', 'journal', 'usage')"));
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

    rig *source = rig_open((rig_options){.location = file});
    rig_append(source, 1, 0, "setup");
    rig_close(source);
    sqlite_file_run(file, "INSERT INTO erasures VALUES (randomblob(16))");
    rig_close(rig_open((rig_options){.location = url}));
    cluster_run(url, "ALTER TABLE minesweeper.erasures ADD CHECK (false)");
    expect_copy(url, 1, "cannot copy into");
    ck_assert_int_eq(cluster_run(url, "SELECT count(*) FROM minesweeper.games"), 0);
}

START_TEST(a_file_whose_page_has_lost_count_of_its_rows_is_not_copied)
{
    rig_close(rig_open((rig_options){.location = file}));
    sqlite_file_run(file, "INSERT INTO erasures VALUES (randomblob(16)), (randomblob(16))");
    damage_row_count(file, damage_find_page(file, "erasures", ROOT_PAGE));
    expect_copy(url, 1, "it is damaged (see minesweeperd check, and salvage)");
}

START_TEST(a_damaged_journal_is_neither_copied_nor_rewritten)
{
    test_daemon *before = daemon_start(&(daemon_options){.db = file});
    test_game game = play_start(before->client, "{}");

    assert_status(play_flag(&game, 0, 0), 200);
    daemon_stop(before);
    damage_journal_byte(file, 1, 38);
    expect_copy(url, 1, "its journal is damaged");
    process_free(damage_run(file, 3, LIST("check")));
}

START_TEST(a_source_that_is_postgres_already_is_refused_in_plain_words)
{
    process *copy = damage_run(url, 1, LIST("copy", "--to", url));

    assert_contains(copy->errors, "only a SQLite file can be copied");
    process_free(copy);
}

START_TEST(a_destination_that_has_dealt_a_daily_is_refused_in_plain_words)
{
    rig_close(rig_open((rig_options){.location = file}));
    test_daemon *trial = daemon_start(&(daemon_options){.db = url});

    assert_status(client_get(trial->client, API "/challenge?challengeId=daily"), 200);
    daemon_stop(trial);
    expect_copy(url, 1, "already holds challenges");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("copy");
    TCase *copies = suite_add_case(suite, "copy");

    tcase_add_checked_fixture(copies, make_databases, drop_databases);
    tcase_add_test(copies, games_and_records_arrive_whole_even_after_a_crash);
    tcase_add_test(copies, accounts_arrive_with_their_history_and_places_by_way_of_a_backup);
    tcase_add_test(copies, no_table_is_missing_from_the_list_of_those_copied);
    tcase_add_test(copies, a_large_copy_shows_its_progress_and_is_made_only_once);
    tcase_add_test(copies, a_copy_that_fails_leaves_nothing_behind);
    tcase_add_test(copies, a_file_whose_page_has_lost_count_of_its_rows_is_not_copied);
    tcase_add_test(copies, a_destination_that_has_dealt_a_daily_is_refused_in_plain_words);
    tcase_add_test(copies, a_damaged_journal_is_neither_copied_nor_rewritten);
    tcase_add_test(copies, a_source_that_is_postgres_already_is_refused_in_plain_words);
    return suite;
}
