/* Few rights and damaged pages, against the daemon. */
#include "support/cluster.h"
#include "support/damage.h"
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

START_TEST(a_role_that_owns_a_ready_made_schema_needs_no_other_right)
{
    char *url;

    daemon_terminate(server);
    cluster_run(server->db, "DROP SCHEMA minesweeper CASCADE; DROP ROLE IF EXISTS tenant;"
                            "CREATE ROLE tenant LOGIN PASSWORD 'for-the-test';"
                            "DO $$ BEGIN EXECUTE format('REVOKE TEMPORARY ON DATABASE %I"
                            " FROM PUBLIC', current_database()); END $$");
    ck_assert_int_gt(asprintf(&url, "%s&user=tenant&password=for-the-test", server->db), 0);

    process *refused = daemon_run(&(daemon_options){.db = url});
    ck_assert_int_eq(refused->status, 1);
    assert_contains(refused->errors, "permission denied");
    process_free(refused);

    cluster_run(server->db, "CREATE SCHEMA minesweeper AUTHORIZATION tenant");
    test_daemon *tenant = daemon_start(&(daemon_options){.db = url});
    play_ranked_win(tenant->client, "'player':'Ada'");
    process_free(damage_run(url, 0, LIST("check")));
    daemon_stop(tenant);
    free(url);
}

/* With the cluster stopped, fills the second page of `games` with one byte. */
static void overwrite_page(int byte)
{
    enum {
        PAGE_SIZE = 8192
    };
    int database = (int)cluster_run(
        server->db, "SELECT oid FROM pg_database WHERE datname = current_database()");
    int table = (int)cluster_run(server->db,
                                 "CHECKPOINT; SELECT pg_relation_filenode('minesweeper.games')");
    char path[SCRATCH_PATH_SIZE];
    size_t size;

    (void)snprintf(path, sizeof path, "%s/base/%d/%d", getenv("MINESWEEPER_TEST_POSTGRES_DATA"),
                   database, table);
    cluster_control("stop");

    char *file = scratch_read(path, &size);
    ck_assert_int_gt(size, 2 * PAGE_SIZE);
    memset(file + PAGE_SIZE, byte, PAGE_SIZE);
    scratch_write(path, file, size);
    free(file);
    cluster_control("start");
}

enum {
    GAMES = 250
};

static test_game games[GAMES];

static void fill_and_damage(int byte)
{
    for (int i = 0; i < GAMES; i++)
        games[i] = play_start(user, "{}");
    daemon_terminate(server);
    overwrite_page(byte);
    daemon_restart(server);
}

START_TEST(a_zeroed_page_does_not_stop_expiry_and_check_notices_it)
{
    fill_and_damage(0);

    process *check = damage_run(server->db, 3, LIST("check"));
    assert_contains(check->output, "do not add up");
    process_free(check);

    restart_with("--game-ttl", "1");
    eventually(strstr(daemon_log(server), "removed games"));
    eventually(play_state(&games[GAMES - 1])->status == 400);
    assert_status(client_post(user, API "/start", "{}"), 200);
}

START_TEST(a_damaged_page_fails_its_own_games_and_check_names_them)
{
    int lost = 0;

    fill_and_damage(0x55);

    process *check = damage_run(server->db, 3, LIST("check"));
    for (int i = 0; i < GAMES; i++) {
        bool is_named = strstr(check->output, games[i].watch_id);

        assert_status(play_state(&games[i]), is_named ? 500 : 200);
        lost += is_named;
    }
    ck_assert(lost > 0 && lost < GAMES / 2);
    process_free(check);

    restart_with("--game-ttl", "1");
    eventually(strstr(daemon_log(server), "the database is damaged"));
    assert_status(client_post(user, API "/start", "{}"), 200);
    assert_status(client_get(user, "/readyz"), 200);
}

Suite *test_suite(void)
{
    return fixture_suite("postgres: faults",

                         a_role_that_owns_a_ready_made_schema_needs_no_other_right,
                         a_zeroed_page_does_not_stop_expiry_and_check_notices_it,
                         a_damaged_page_fails_its_own_games_and_check_names_them);
}
