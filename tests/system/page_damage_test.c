/* A zeroed page of `games` fails the games on it and no others; then check, and salvage. */
#include "support/damage.h"
#include "support/member.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    GAMES = 400
};

static test_daemon *server;
static test_game games[GAMES];
static int on_page;

static int64_t count(const char *select)
{
    return sqlite_file_run(server->db, select);
}

static test_game play_ended_game(void)
{
    test_game game = play_start(server->client, "{'layout':['*..','...']}");

    assert_json(play_dig(&game, 0, 0), "{'status':'lost'}");
    return game;
}

static void await_folding(void)
{
    eventually(count("SELECT count(*) FROM journal") == 0);
}

static void fill(void)
{
    static const char *const args[] = {ANY_SPEED, NULL};

    server = daemon_start(&(daemon_options){.args = args});
    for (int i = 0; i < GAMES; i++)
        games[i] = play_ended_game();
    await_folding();
}

static void stop(void)
{
    daemon_stop(server);
}

static void zero_page(const char *table, table_page which)
{
    daemon_terminate(server);

    int64_t page = damage_find_page(server->db, table, which);
    on_page = damage_count_rows(server->db, page);
    damage_zero_page(server->db, page);
}

static int count_with_status(int status)
{
    int found = 0;

    for (int i = 0; i < GAMES; i++)
        found += play_state(&games[i])->status == status;
    return found;
}

static void expect_play_to_go_on(void)
{
    play_ended_game();
    play_ranked_win(server->client, "'player':'Bo'");
    assert_status(client_get(server->client, "/readyz"), 200);
    assert_lacks(daemon_log(server), "storage is unavailable");
}

START_TEST(loads_and_folding_fail_only_the_games_on_the_page)
{
    zero_page("games", _i);
    daemon_restart(server);
    ck_assert_int_eq(count_with_status(500), on_page);
    ck_assert_int_eq(count_with_status(200), GAMES - on_page);
    assert_contains(daemon_log(server), "the database is damaged");

    test_game later = play_ended_game();
    await_folding();
    expect_play_to_go_on();
    daemon_restart(server);
    assert_json(play_state(&later), "{'status':'lost'}");
}

START_TEST(expiry_goes_round_the_page)
{
    zero_page("games", _i);
    server->options.args = LIST("--game-ttl", "1");
    daemon_restart(server);
    /* Removing a row can need the page beside it, so a few of those stay too. */
    eventually(metric_read(server->client, "store_games") <= GAMES / 2);
    eventually(strstr(daemon_log(server), "removed games"));
    assert_status(client_post(server->client, API "/start", "{}"), 200);
    assert_status(client_get(server->client, "/readyz"), 200);
    server->options.args = NULL;
    daemon_restart(server);
    expect_play_to_go_on();
}

START_TEST(eviction_goes_round_the_page)
{
    zero_page("games", _i);
    server->options.args = LIST("--max-games", "250");
    daemon_restart(server);
    eventually(metric_read(server->client, "store_games") <= 250);
    for (int i = 0; i < 250; i++)
        play_ended_game();
    expect_play_to_go_on();
    ck_assert_int_le(metric_read(server->client, "store_games"), 250);
}

static void expect_named(const process *run)
{
    for (int i = 0; i < GAMES; i++) {
        bool is_named = strstr(run->output, games[i].watch_id);

        require(is_named == (play_state(&games[i])->status != 200), "game %d: %.900s", i,
                run->output);
    }
}

START_TEST(check_names_the_lost_games_while_a_server_runs)
{
    zero_page("games", _i);
    daemon_restart(server);

    process *check = damage_run(server->db, 3, LIST("check"));
    expect_named(check);
    process_free(check);

    process *backup = damage_run(server->db, 1, LIST("backup", "copy.db"));
    assert_contains(backup->errors, "salvage");
    process_free(backup);
}

static const struct {
    const char *table;
    table_page page;
    bool loses_games;
} injuries[] = {
    {"games", MIDDLE_LEAF, true},      {"sqlite_autoindex_games_1", ROOT_PAGE, false},
    {"rank_counts", ROOT_PAGE, false}, {"usage", ROOT_PAGE, false},
    {"names", ROOT_PAGE, false},
};

START_TEST(the_manuals_salvage_keeps_all_that_is_readable)
{
    member ada = member_join(server->client, "'name':'Ada'");

    member_win(server->client, 0);
    client_authorize(server->client, NULL);
    play_ended_game(); /* whose folding trims the journal */
    await_folding();

    test_game unfolded = play_start(server->client, "{}");
    assert_status(play_flag(&unfolded, 0, 0), 200);
    zero_page(injuries[_i].table, injuries[_i].page);
    process_free(damage_run(server->db, 3, LIST("check")));

    damage_follow_manual(server, "### Salvaging");
    sqlite_file_check(server->db);
    process_free(damage_run(server->db, 0, LIST("check")));
    daemon_restart(server);
    ck_assert_int_eq(count_with_status(200), GAMES - (injuries[_i].loses_games ? on_page : 0));
    assert_json(play_state(&unfolded), "{'version':1}");
    assert_json(client_get(server->client, API "/records?noGuess=true"),
                "{'total':1,'records':[{'rank':1,'player':'Ada'}]}");
    expect_play_to_go_on();
    assert_status(client_post(server->client, API "/accounts", "{'name':'ada'}"), 409);
    assert_json(client_get(as_member(server->client, &ada), API "/account"), "{'name':'Ada'}");
}

START_TEST(a_start_that_damage_stops_says_what_to_do)
{
    zero_page("usage", ROOT_PAGE);

    process *start = damage_run(server->db, 1, LIST("--threads", "1"));
    assert_contains(start->errors, "salvage");
    process_free(start);
}

START_TEST(salvage_reads_a_file_cut_short_and_replaces_nothing)
{
    char saved[SCRATCH_PATH_SIZE];
    size_t size;

    daemon_terminate(server);
    process_free(
        damage_run(server->db, 0, LIST("backup", scratch_path(saved, server->folder, "saved.db"))));

    char *file = scratch_read(saved, &size);
    scratch_write(server->db, file, size - 8 * DAMAGE_PAGE_SIZE);
    free(file);

    process *refused = damage_run(server->db, 1, LIST("salvage", saved));
    assert_contains(refused->errors, "exists already");
    process_free(refused);

    ck_assert_int_eq(remove(saved), 0);
    process_free(damage_run(server->db, 0, LIST("salvage", saved)));
    sqlite_file_check(saved);
    ck_assert_int_gt(sqlite_file_run(saved, "SELECT count(*) FROM games"), 0);
}

START_TEST(salvage_refuses_a_file_that_a_server_is_using)
{
    char saved[SCRATCH_PATH_SIZE];
    process *refused =
        damage_run(server->db, 1, LIST("salvage", scratch_path(saved, server->folder, "saved.db")));

    assert_contains(refused->errors, "is in use by a server");
    ck_assert_int_eq(sqlite_file_size(saved, ""), -1);
    process_free(refused);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("page damage");
    TCase *pages = suite_add_case(suite, "pages");

    tcase_add_checked_fixture(pages, fill, stop);
    tcase_add_loop_test(pages, loads_and_folding_fail_only_the_games_on_the_page, 0, ROOT_PAGE);
    tcase_add_loop_test(pages, expiry_goes_round_the_page, 0, ROOT_PAGE);
    tcase_add_loop_test(pages, eviction_goes_round_the_page, 0, ROOT_PAGE);
    tcase_add_loop_test(pages, check_names_the_lost_games_while_a_server_runs, 0, ROOT_PAGE);
    tcase_add_loop_test(pages, the_manuals_salvage_keeps_all_that_is_readable, 0,
                        LENGTH_OF(injuries));
    tcase_add_test(pages, a_start_that_damage_stops_says_what_to_do);
    tcase_add_test(pages, salvage_reads_a_file_cut_short_and_replaces_nothing);
    tcase_add_test(pages, salvage_refuses_a_file_that_a_server_is_using);
    return suite;
}
