/*
 * A race of 100 with 1,000 spectators over two replicas, against the same moves played alone; the
 * first request of a day; and a daily's standings with 100,000 entrants, on both databases.
 */
#include "base/calendar.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "bench/contest.h"
#include "bench/spectators.h"
#include "bench/usage.h"
#include "http/capacity.h"
#include "support/challenge.h"
#include "support/cluster.h"
#include "support/metric.h"
#include "support/sqlite_file.h"

#include <pthread.h>
#include <stdio.h>

#define ADMIN_TOKEN "bench"

enum {
    RACERS = 100,
    SPECTATORS = 1000,
    MOVES = 60,
    MOVE_US = 250 * 1000,
    SIDE = 16,
    OPENED_AT_FIRST = 4,
    EARLY_BIRDS = 1000,
    ENTRANTS = 100 * 1000,
    REQUESTS = 500,
};

static test_daemon *replicas[2];

/* ---- A race ---- */

/* It has 100 safe cells, and all but the first four are dug one by one: each dig is 1% more. */
static bool is_mine(int row, int col)
{
    return row < 4 ? row > 1 || col > 1 : col % 2 == 1;
}

typedef struct racer {
    test_game game;
    int64_t first_move_us;
    int64_t sent_us[MOVES];
    int32_t latencies_us[MOVES];
} racer;

static racer racers[RACERS];

static void *make_moves(void *argument)
{
    racer *self = argument;

    for (int move = 0; move < MOVES; move++) {
        int64_t early_us = self->first_move_us + (int64_t)move * MOVE_US - clock_monotonic_us();

        if (early_us > 0)
            sleep_ms((int)(early_us / 1000));
        self->sent_us[move] = clock_monotonic_us();
        const reply *moved = play_dig(&self->game, 4 + move / 8, move % 8 * 2);
        self->latencies_us[move] = (int32_t)(clock_monotonic_us() - self->sent_us[move]);
        require(reply_int(moved, "progress") == OPENED_AT_FIRST + move + 1, "%s", moved->body);
    }
    return NULL;
}

/* Returns the p99 of a move. The racers' beats are spread evenly. */
static double play_all(void)
{
    pthread_t threads[RACERS];
    int64_t now_us = clock_monotonic_us();
    load_tally tally = {.requests = (int64_t)RACERS * MOVES};

    for (int i = 0; i < RACERS; i++) {
        racers[i].first_move_us = now_us + MOVE_US + (int64_t)i * MOVE_US / RACERS;
        require(pthread_create(&threads[i], NULL, make_moves, &racers[i]) == 0, "no thread");
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
        buffer_add(&tally.latencies_us, racers[i].latencies_us, sizeof racers[i].latencies_us);
        client_close(racers[i].game.client);
    }

    double p99_ms = load_p99_ms(&tally);
    buffer_free(&tally.latencies_us);
    return p99_ms;
}

static double play_alone(void)
{
    buffer rows = {0};

    for (int row = 0; row < SIDE; row++) {
        for (int col = 0; col < SIDE; col++)
            buffer_add_char(&rows, is_mine(row, col) ? '*' : '.');
        buffer_add_char(&rows, '\n');
    }
    for (int i = 0; i < RACERS; i++) {
        client *user = client_open(replicas[i % 2]->port);

        racers[i].game =
            play_adopt(user, client_post(user, API "/import", "%s", buffer_text(&rows)));
        play_dig(&racers[i].game, 0, 0);
    }
    buffer_free(&rows);
    return play_all();
}

static void plant_board(void)
{
    buffer update = {0};

    buffer_add_text(&update, "UPDATE minesweeper.boards SET first_cell = 0, mines = '\\x");
    for (int first = 0; first < SIDE * SIDE; first += 8) {
        unsigned bits = 0;

        for (int bit = 0; bit < 8; bit++)
            bits |= (unsigned)is_mine(first / SIDE, first % SIDE + bit) << bit;
        buffer_add_format(&update, "%02x", bits);
    }
    buffer_add_char(&update, '\'');
    cluster_run(replicas[0]->db, buffer_text(&update));
    buffer_free(&update);
}

static int64_t time_of_move(int racer_number, int progress)
{
    return progress > OPENED_AT_FIRST ? racers[racer_number].sent_us[progress - OPENED_AT_FIRST - 1]
                                      : 0;
}

static void compare_race_with_solo(void)
{
    double alone_ms = play_alone();
    client *host = replicas[0]->client;

    member_join(host, "'name':'Host'");
    test_challenge race =
        challenge_make(host, "'race':true,'rows':16,'cols':16,'mines':156,'noGuess':false");
    plant_board();
    for (int i = 0; i < RACERS; i++) {
        racers[i].game.client = client_open(replicas[i % 2]->port);
        member_join(racers[i].game.client, "'name':'Racer %d'", i);
        assert_status(challenge_post(racers[i].game.client, "/challenge/join", &race), 200);
    }
    challenge_post(host, "/challenge/start", &race);
    for (int i = 0; i < RACERS; i++)
        racers[i].game = challenge_attempt(racers[i].game.client, &race);

    spectators *crowded = spectators_gather(replicas, SPECTATORS, &race);
    double racing_ms = play_all();
    double reach_ms = spectators_p99_ms(crowded, RACERS, OPENED_AT_FIRST + MOVES, time_of_move);

    printf("\n%d racers at 4 moves a second, %d spectators, two replicas\n", RACERS, SPECTATORS);
    printf("  a move's p99: %.2f ms alone, %.2f ms in the race\n", alone_ms, racing_ms);
    target_at_most("from a move to a spectator, p99, ms", reach_ms, 500);
    target_at_most("the racers' p99, times that alone", racing_ms / alone_ms, 2);
}

/* ---- The first request of a day ---- */

static int64_t boards_dealt(void)
{
    return metric_read(replicas[0]->client, "boards_dealt_total") +
           metric_read(replicas[1]->client, "boards_dealt_total");
}

static void greet_the_day(void)
{
    static member birds[EARLY_BIRDS];
    static wire *wires[EARLY_BIRDS];
    int64_t dealt_before = boards_dealt();
    const reply *first = NULL;

    for (int i = 0; i < EARLY_BIRDS; i++) {
        birds[i] = member_join(replicas[0]->client, "'bot':false");
        wires[i] = wire_open(replicas[i % 2]->port);
    }

    int64_t began_us = clock_monotonic_us();
    for (int i = 0; i < EARLY_BIRDS; i++)
        challenge_send_start(wires[i], &birds[i], THE_DAILY);
    for (int i = 0; i < EARLY_BIRDS; i++) {
        const reply *started = wire_read_reply(wires[i]);

        first = first ? first : started;
        assert_status(started, 200);
        require(json_equal(reply_find(first, "board"), reply_find(started, "board")), "two boards");
    }
    printf("\nThe first /start of a day, %d at once: all answered in %.2f s\n", EARLY_BIRDS,
           (double)(clock_monotonic_us() - began_us) / 1e6);
    target_at_most("boards dealt", (double)(boards_dealt() - dealt_before), 1);
    for (int i = 0; i < EARLY_BIRDS; i++)
        wire_close(wires[i]);
}

/* ---- Long standings ---- */

/* Half have won. Of the rest, one in five was left until the close, at any time of the day. */
static void add_entrants(buffer *out, bool is_postgres, const char *daily)
{
    const char *account = is_postgres ? "encode(lpad(n::text, 16, '0')::bytea, 'hex')::uuid"
                                      : "CAST(substr(10000000000000000 + n, 2) AS BLOB)";

    buffer_add_format(
        out,
        "CREATE TEMPORARY TABLE results AS WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS bigint)"
        "  UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < %d)"
        " SELECT n, %s AS who, n %% 2 AS wins,"
        "  CASE WHEN n %% 2 = 1 THEN 100 ELSE n * 31 %% 97 END AS reached,"
        "  CASE WHEN n %% 10 = 0 THEN n * 104729 %% 86400000"
        "   ELSE 15000 + (n * 7919 %% 947) * (n * 104729 %% 941) END AS took FROM numbers;"
        "INSERT INTO accounts SELECT who, who, NULL, 'Player ' || n, 'player' || n, false, 0, 1, 1"
        " FROM results;"
        "INSERT INTO entries SELECT id, who, 0, false, false, n, 1, 1, wins, who, reached, reached,"
        "  took, n, 1, ((500 - wins) * 50001 + 50000 - reached) * 2, took FROM results, challenges;"
        "INSERT INTO rank_counts SELECT '%s -1', column1, grade / column1, count(*)"
        " FROM entries, (VALUES (1), (256), (65536)) AS widths GROUP BY 1, 2, 3;"
        "INSERT INTO rank_counts SELECT '%s ' || grade, column1, time_ms / column1, count(*)"
        " FROM entries, (VALUES (1), (256), (65536)) AS widths GROUP BY 1, 2, 3;",
        ENTRANTS, account, daily, daily);
}

/* A page of 100 around the caller, with the caller's own row. */
static double time_standings(test_daemon *server, int rank)
{
    client *user = server->client;

    client_authorize(user, ADMIN_TOKEN);
    const reply *row = client_get(user, API "/challenge?challengeId=daily&offset=%d", rank - 1);
    member who = member_of(client_post(user, API "/account/token", "accountId=%s",
                                       reply_text(row, "standings.0.accountId")));
    double spent = -usage_server_cpu_seconds(server);

    as_member(user, &who);
    for (int i = 0; i < REQUESTS; i++) {
        assert_json(
            client_get(user, API "/challenge?challengeId=daily&limit=100&around=%s", who.id),
            "{'total':%d,'you':{'rank':%d}}", ENTRANTS, rank);
        client_forget(user);
    }
    return (spent + usage_server_cpu_seconds(server)) * 1000 / REQUESTS;
}

static void measure_standings(bool is_postgres)
{
    static const char *const options[] = {"--admin-token", ADMIN_TOKEN, NULL};
    test_daemon *server =
        daemon_start(&(daemon_options){.args = options, .db = is_postgres ? NULL : "daily.db"});
    id daily = challenge_id_of_day(calendar_day(clock_wall_ms(), 0));
    char text[2 * SCRATCH_PATH_SIZE];
    buffer fill = {0};
    double dearest_ms = 0;

    assert_status(challenge_read(server->client, THE_DAILY), 200);
    daemon_terminate(server);
    id_format(&daily, text);
    buffer_add_text(&fill, is_postgres ? "SET search_path = minesweeper;" : "");
    add_entrants(&fill, is_postgres, text);
    (void)snprintf(text, sizeof text, "%s/daily.db", server->folder);
    if (is_postgres) {
        cluster_run(server->db, buffer_text(&fill));
        cluster_run(server->db, "VACUUM ANALYZE");
    } else {
        sqlite_file_run(text, buffer_text(&fill));
    }
    buffer_free(&fill);
    daemon_restart(server);

    for (int quarter = 0; quarter <= 4; quarter++) {
        double spent_ms = time_standings(server, 1 + (ENTRANTS - 1) * quarter / 4);

        dearest_ms = spent_ms > dearest_ms ? spent_ms : dearest_ms;
    }
    printf("\nA daily with %d entrants on %s\n", ENTRANTS, is_postgres ? "PostgreSQL" : "SQLite");
    target_at_most("CPU of a page of 100 with my rank, ms", dearest_ms, 5);
    daemon_stop(server);
}

START_TEST(races)
{
    require(raise_descriptor_limit() >= 2 * SPECTATORS, "ulimit -Hn is too low");

    replicas[0] = daemon_start(NULL);
    replicas[1] = daemon_start(&(daemon_options){.db = replicas[0]->db});
    compare_race_with_solo();
    greet_the_day();
    daemon_stop(replicas[1]);
    daemon_stop(replicas[0]);
    measure_standings(false);
    measure_standings(true);
}

Suite *test_suite(void)
{
    return contest_suite(races);
}
