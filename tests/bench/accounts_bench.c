/*
 * Lists among a million accounts and ten million rows of history, against a tenth of that; and an
 * owned game's moves against another's. Under tests/support/with-postgres, on that database.
 */
#include "base/clock.h"
#include "bench/contest.h"
#include "bench/flood.h"
#include "bench/ordinary.h"
#include "bench/usage.h"
#include "support/cluster.h"
#include "support/member.h"
#include "support/sqlite_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define ADMIN_TOKEN "bench"
#define FULL_HISTORY "61303030-3030-3030-3030-303030303037" /* account 7 */

enum {
    ACCOUNTS = 1000 * 1000,
    ROWS_AN_ACCOUNT = 10, /* on average: one account in 200 has a full history of 1,000 */
    REQUESTS = 1000,
};

static bool is_postgres(void)
{
    return getenv("MINESWEEPER_TEST_POSTGRES");
}

/* ---- Filling ---- */

typedef struct expression {
    char text[128];
} expression;

/* An id is a letter for its kind, and a number in ASCII. */
static expression id_of(char kind, const char *number)
{
    expression id;

    if (is_postgres())
        (void)snprintf(id.text, sizeof id.text,
                       "encode(('%c' || lpad(%s::text, 15, '0'))::bytea, 'hex')::uuid", kind,
                       number);
    else
        (void)snprintf(id.text, sizeof id.text,
                       "CAST('%c' || substr(1000000000000000 + %s, 2) AS BLOB)", kind, number);
    return id;
}

/* Times are spread over five minutes, most near the front. */
static void add_fill(buffer *out, int accounts)
{
#define NUMBERS                                                                                    \
    " WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS bigint)"                                     \
    "   UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < %d)"
    buffer_add_format(out,
                      "INSERT INTO accounts" NUMBERS
                      " SELECT %s, %s, NULL, 'Player ' || n, 'player' || n, false, 0, 1, 1"
                      " FROM numbers;",
                      accounts, id_of('a', "n").text, id_of('t', "n").text);
    buffer_add_format(out,
                      "INSERT INTO bests" NUMBERS " SELECT %s, 'easy all time', 0, %s,"
                      "  1000 + (n * 7919 %% 547) * (n * 104729 %% 541), 1798000000000 + n, 20,"
                      "  0, 0, 0, 9223372036854775807, false FROM numbers;",
                      accounts, id_of('a', "n").text, id_of('g', "n").text);
    /* Each best has its game, which a listing looks up to tell whether there is a replay. */
    buffer_add_format(out,
                      "INSERT INTO games (id, active_ms, revision, moves, ended, kept, record_rank,"
                      "  %s) SELECT game, date_ms, 1, 1, true, true, 0, %s FROM bests;",
                      is_postgres() ? "size, tail" : "history", is_postgres() ? "0, ''" : "x''");
    /* The accounts take turns, as in life, so that no history is in one piece on the disk. */
    buffer_add_format(out,
                      "INSERT INTO plays (account, number, game, salt, difficulty, no_guess,"
                      "  row_count, col_count, mines, was_ranked, status, started_ms, ended_ms,"
                      "  time_ms, progress, bbbv, hints_used)" NUMBERS
                      " SELECT %s, n + 1, %s, %s, 'easy', false, 9, 9, 10, true, 2 + n / 2 %% 2,"
                      "  1798000000000 + n, 1798000009000 + n, 9000, 100, 20, 0"
                      " FROM (SELECT n, n / 2 %% CASE WHEN n %% 2 = 0 THEN %d ELSE %d END"
                      "  + n %% 2 * %d AS owner FROM numbers) AS owned;",
                      accounts * ROWS_AN_ACCOUNT, id_of('a', "owner").text, id_of('g', "n").text,
                      id_of('t', "n").text, accounts / 200, accounts - accounts / 200,
                      accounts / 200);
    buffer_add_text(out, "INSERT INTO rank_counts SELECT list, column1, time_ms / column1, count(*)"
                         " FROM bests, (VALUES (1), (256), (65536)) AS widths GROUP BY 1, 2, 3;");
}

/* It takes minutes, which is longer than the tests wait for a process. */
static void run_psql(const char *url, const char *statements)
{
    process *psql = process_start(
        &(process_options){.program = "psql",
                           .args = LIST("-Xq", "--set", "ON_ERROR_STOP=1", "--dbname", url,
                                        "--command", statements, "--command", "VACUUM ANALYZE")});

    (void)waitid(P_PID, (id_t)psql->pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
    process_wait(psql);
    require(psql->status == 0, "psql failed: %s", psql->errors);
    process_free(psql);
}

static test_daemon *start_filled(int accounts)
{
    static const char *const options[] = {"--admin-token", ADMIN_TOKEN, NULL};
    test_daemon *server =
        daemon_start(&(daemon_options){.args = options, .prepare = contest_pin_server});
    buffer statements = {0};

    daemon_terminate(server);
    buffer_add_text(&statements, is_postgres()
                                     ? "SET search_path = minesweeper; SET work_mem = '256MB';"
                                     : "PRAGMA cache_size = -4000000; PRAGMA synchronous = OFF;");
    add_fill(&statements, accounts);
    if (is_postgres())
        run_psql(server->db, buffer_text(&statements));
    else
        sqlite_file_run(server->db, buffer_text(&statements));
    buffer_free(&statements);
    sync(); /* or writing the fill back would delay the moves that are timed */
    return server;
}

/* ---- Lists ---- */

typedef struct costs {
    double start_s;
    double page_ms, rank_ms, history_ms; /* each the dearest of its samples */
} costs;

static void keep_dearest(double *dearest_ms, const test_daemon *server, const char *target)
{
    double spent = -usage_server_cpu_seconds(server);

    for (int i = 0; i < REQUESTS; i++) {
        assert_status(client_get(server->client, "%s", target), 200);
        client_forget(server->client);
    }
    spent += usage_server_cpu_seconds(server);
    if (spent * 1000 / REQUESTS > *dearest_ms)
        *dearest_ms = spent * 1000 / REQUESTS;
}

static void act_as(client *user, const char *account_id)
{
    client_authorize(user, ADMIN_TOKEN);

    member who = member_of(client_post(user, API "/account/token", "accountId=%s", account_id));
    as_member(user, &who);
}

static costs measure_lists(test_daemon *server, int accounts)
{
    int64_t began_us = clock_monotonic_us();
    costs found = {0};
    char target[128];

    daemon_restart(server);
    assert_json(client_get(server->client, API "/leaderboard"), "{'total':%d}", accounts);
    found.start_s = (double)(clock_monotonic_us() - began_us) / 1e6;

    for (int fifth = 0; fifth <= 4; fifth++) {
        int offset = (accounts - 10) / 4 * fifth;

        client_authorize(server->client, NULL);
        (void)snprintf(target, sizeof target, API "/leaderboard?offset=%d", offset);
        keep_dearest(&found.page_ms, server, target);
        act_as(server->client,
               reply_text(client_get(server->client, "%s", target), "entries.0.accountId"));
        assert_json(client_get(server->client, API "/leaderboard"), "{'you':{'rank':%d}}",
                    offset + 1);
        keep_dearest(&found.rank_ms, server, API "/leaderboard");
    }

    act_as(server->client, FULL_HISTORY);
    assert_json(client_get(server->client, API "/games"), "{'total':1000}");
    keep_dearest(&found.history_ms, server, API "/games");
    keep_dearest(&found.history_ms, server, API "/games?offset=990");
    keep_dearest(&found.history_ms, server, API "/games?status=lost&difficulty=easy");
    client_authorize(server->client, NULL);
    return found;
}

/* Others' p99 beside a client that asks for long lists as fast as it may, times that without. */
static double measure_fairness(const test_daemon *server)
{
    double seconds = contest_rounds() * contest_round_seconds();
    player ordinary = mover;

    if (is_postgres())
        ordinary.pause_us = 10 * 1000; /* each of its moves waits for the disk */

    cpu_set_t allowed = contest_pin_load();
    double quiet_ms = play_p99_ms(server->client, &ordinary, seconds);
    flood *heavy = flood_create(server->port, 2 * seconds + 60);

    flood_add(heavy, 4, FLOOD_IN_TURN, API "/leaderboard?limit=100&offset=500000", NULL);
    flood_add(heavy, 2, FLOOD_IN_TURN, API "/leaderboard?limit=10000&format=csv", NULL);
    flood_add(heavy, 2, FLOOD_IN_TURN, API "/games?limit=100&accountId=" FULL_HISTORY, NULL);
    flood_start(heavy);

    double loaded_ms = play_p99_ms(server->client, &ordinary, seconds);
    flood_stop(heavy);
    contest_run_on(&allowed);
    printf("  a move's p99: %.2f ms quiet, %.2f ms beside the lists\n", quiet_ms, loaded_ms);
    return loaded_ms / quiet_ms;
}

static void compare_sizes(void)
{
    test_daemon *server = start_filled(ACCOUNTS / 10);
    costs tenth = measure_lists(server, ACCOUNTS / 10);

    daemon_stop(server);
    server = start_filled(ACCOUNTS);

    costs full = measure_lists(server, ACCOUNTS);
    printf("\nA million accounts on %s\n", is_postgres() ? "PostgreSQL" : "SQLite");
    target_at_most("CPU of a page of the leaderboard, ms", full.page_ms, 2);
    target_at_most("  times that at a tenth of the size", full.page_ms / tenth.page_ms, 2);
    target_at_most("CPU of a page of history, ms", full.history_ms, 2);
    target_at_most("  times that at a tenth of the size", full.history_ms / tenth.history_ms, 2);
    target_at_most("CPU of a page with my rank, ms", full.rank_ms, 5);
    target_at_most("  times that at a tenth of the size", full.rank_ms / tenth.rank_ms, 2);
    target_at_most("start-up, s", full.start_s, 1);
    target_at_most("others' p99 beside a client that lists, times", measure_fairness(server), 2);
    daemon_stop(server);
}

/* ---- Moves ---- */

static void compare_moves(void)
{
    venue unowned = venue_open(NULL);
    test_daemon *server = daemon_start(&(daemon_options){.prepare = contest_pin_server});
    venue owned = {server, crowd_gather(server->port, (crowd_options){.is_owned = true})};
    contender both[] = {venue_enter(&unowned, "nobody's games", crowd_moves),
                        venue_enter(&owned, "owned games", crowd_moves)};

    contest_run("Whole games, their starts and ends included", both, LENGTH_OF(both));
    target_at_most("the daemon's CPU for an owned game, times", both[1].cpu_us / both[0].cpu_us, 1);
    venue_close(&owned);
    venue_close(&unowned);
}

START_TEST(accounts)
{
    compare_moves();
    compare_sizes();
}

Suite *test_suite(void)
{
    return contest_suite(accounts);
}
