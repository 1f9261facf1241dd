/* Locks that others hold, few rights and damaged pages, against the daemon. */
#include "store/postgres/state.h"
#include "support/cluster.h"
#include "support/damage.h"
#include "support/fixture.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>

/* Runs statements in a transaction that lasts until PQfinish(). */
static PGconn *hold(const char *statements)
{
    PGconn *holder = PQconnectdb(server->db);

    PQclear(PQexec(holder, "BEGIN"));

    PGresult *result = PQexec(holder, statements);
    require(PQtransactionStatus(holder) == PQTRANS_INTRANS, "%s", PQerrorMessage(holder));
    PQclear(result);
    return holder;
}

static PGconn *hold_room(void)
{
    char statement[80];

    (void)snprintf(statement, sizeof statement,
                   "SELECT pg_advisory_xact_lock(x'4d696e65'::int, %d)", PG_LOCK_ROOM);
    return hold(statement);
}

/* Plays on for as long as a request of someone else's waits in vain. */
static void play_beside(const client_request *request, const test_game *game)
{
    wire *waiting = wire_open(server->port);
    int moves = 0;

    ck_assert(client_write(waiting, request));
    for (; !wire_has_news(waiting, 10); moves++) {
        assert_status(play_flag(game, 0, 2), 200);
        assert_status(client_get(user, "/readyz"), 200);
    }
    assert_problem(wire_read_reply(waiting), 503, "storage_unavailable", NULL);
    ck_assert_int_gt(moves, 2); /* one or two would have got through had they queued behind it */
    assert_lacks(daemon_log(server), "storage is unavailable");
    wire_close(waiting);
}

START_TEST(with_the_records_locked_a_listing_and_a_ranked_win_fail_alone)
{
    test_game game = small_game_in_play();
    const reply *won = play_ranked_win(user, "'player':'Ada'");
    test_game winner;
    char *body;

    do {
        winner = play_start(user, "{'noGuess':true}");
    } while (reply_find(play_dig(&winner, 4, 4), "stats"));

    PGconn *holder = hold("LOCK minesweeper.records");
    play_beside(&(client_request){.target = API "/records"}, &game);
    ck_assert_int_gt(
        asprintf(&body, "{\"gameId\":\"%s\",\"player\":\"Bo\"}", reply_text(won, "gameId")), 0);
    play_beside(&(client_request){.target = API "/player", .body = body}, &game);
    assert_problem(play_until_refused(&winner), 503, "storage_unavailable", NULL);
    assert_json(play_state(&winner), "{'status':'playing'}");
    small_game_win(&game);
    assert_lacks(daemon_log(server), "storage is unavailable");

    PQfinish(holder);
    assert_json(play_to_end(&winner), "{'status':'won','ranked':true}");
    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':2}");
    free(body);
}

START_TEST(far_from_the_limits_nothing_waits_for_the_lock_on_room)
{
    PGconn *holder = hold_room();
    test_game game = small_game_in_play();

    small_game_win(&game);
    assert_lacks(daemon_log(server), "level=error");
    PQfinish(holder);
}

START_TEST(near_a_limit_only_starts_wait_for_the_lock_on_room)
{
    restart_with("--max-games", "100");

    test_game game = small_game_in_play();
    PGconn *holder = hold_room();
    play_beside(&(client_request){.target = API "/start", .body = "{}"}, &game);
    PQfinish(holder);
    small_game_in_play();
}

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
                         with_the_records_locked_a_listing_and_a_ranked_win_fail_alone,
                         far_from_the_limits_nothing_waits_for_the_lock_on_room,
                         near_a_limit_only_starts_wait_for_the_lock_on_room,
                         a_role_that_owns_a_ready_made_schema_needs_no_other_right,
                         a_zeroed_page_does_not_stop_expiry_and_check_notices_it,
                         a_damaged_page_fails_its_own_games_and_check_names_them);
}
