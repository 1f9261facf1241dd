/* What one heavy client, held only by the server's limits, does to an ordinary player's p99. */
#include "base/clock.h"
#include "bench/contest.h"
#include "bench/flood.h"
#include "bench/full_lists.h"
#include "bench/ordinary.h"
#include "bench/usage.h"
#include "http/capacity.h"
#include "support/costly_position.h"
#include "support/metric.h"

#include <stdio.h>
#include <unistd.h>

enum {
    STREAMS = 2000,
    MOST_CONNECTIONS = 4000, /* of one client */
    BURST = 400,             /* of requests, at the default rate */
    UPLOADS = 100,           /* of the longest body, which a client's share of memory allows */
    LONGEST_BODY = 256 * 1024,
    LONGEST_BATCH = 2000,
    PATH_SIZE = 128,
    TARGET_TIMES = 2,
};

/* ---- Heavy clients ---- */

static const char *start_huge_game(client *user)
{
    return reply_text(start_game(user, "{\"rows\":255,\"cols\":255,\"mines\":9000}"), "gameId");
}

static const char *dig_huge_game(client *user)
{
    const char *game = start_huge_game(user);

    assert_status(client_post(user, API "/dig", "gameId=%s&row=99&col=99", game), 200);
    return game;
}

static void add_for_game(flood *heavy, int connections, flood_manner manner, const char *route,
                         const char *game)
{
    char target[PATH_SIZE];

    (void)snprintf(target, sizeof target, API "%s?gameId=%s", route, game);
    flood_add(heavy, connections, manner, target, NULL);
}

static void post_for_game(flood *heavy, int connections, const char *target, const char *game,
                          const char *fields)
{
    char body[PATH_SIZE];

    (void)snprintf(body, sizeof body, "gameId=%s&%s", game, fields);
    flood_add(heavy, connections, FLOOD_IN_TURN, target, body);
}

static void pipeline(flood *heavy, client *user)
{
    add_for_game(heavy, 64, FLOOD_PIPELINED, "/state",
                 reply_text(start_game(user, mover.setup), "gameId"));
}

static void leave_unread(flood *heavy, client *user)
{
    add_for_game(heavy, 1000, FLOOD_UNREAD, "/state", start_huge_game(user));
}

static void leave_most_unread(flood *heavy, client *user)
{
    add_for_game(heavy, MOST_CONNECTIONS, FLOOD_UNREAD, "/state", start_huge_game(user));
}

/* The moves begin only once the streams are open, since both count against one rate. */
static void watch_huge_game(flood *heavy, client *user)
{
    const char *game = start_huge_game(user);

    add_for_game(heavy, STREAMS, FLOOD_IN_TURN, "/events", game);
    flood_start(heavy);
    for (int64_t deadline = patience_deadline(); metric_read(user, "http_streams") < STREAMS;
         sleep_ms(100))
        require(patience_pause(deadline), "the streams did not all open");
    flood_pause(heavy);
    post_for_game(heavy, 1, API "/flag", game, "row=0&col=0");
}

static void analyze(flood *heavy, client *user)
{
    buffer body = {0};

    (void)user;
    add_costly_position(&body);
    flood_add(heavy, 130, FLOOD_IN_TURN, API "/analyze", buffer_text(&body));
    buffer_free(&body);
}

static void analyze_huge_game(flood *heavy, client *user)
{
    post_for_game(heavy, BURST, API "/analyze", dig_huge_game(user), "format=text");
}

static void open_huge_boards(flood *heavy, client *user)
{
    for (int i = 0; i < BURST; i++) {
        const reply *started = start_game(user, "{\"rows\":255,\"cols\":255,\"mines\":300}");

        post_for_game(heavy, 1, API "/dig", reply_text(started, "gameId"),
                      "row=99&col=99&view=changes");
        client_forget(user);
    }
}

static void scrape_metrics(flood *heavy, client *user)
{
    (void)user;
    flood_add(heavy, BURST, FLOOD_IN_TURN, "/metrics", NULL);
}

static void list_records(flood *heavy, client *user)
{
    (void)user;
    flood_add(heavy, 8, FLOOD_IN_TURN, API "/records?player=x", NULL);
}

/* The longest body, made of as many small parts as will fit. */
static void upload(flood *heavy, int connections, flood_manner manner, const char *target,
                   const char *opening, const char *part)
{
    buffer body = {0};

    for (buffer_add_text(&body, opening); !body.failed && body.size + strlen(part) <= LONGEST_BODY;)
        buffer_add_text(&body, part);
    require(buffer_text(&body), "out of memory");
    flood_add(heavy, connections, manner, target, body.data);
    buffer_free(&body);
}

static void upload_json(flood *heavy, client *user)
{
    (void)user;
    upload(heavy, UPLOADS, FLOOD_IN_TURN, API "/start", "[", "{},");
}

static void upload_too_many(flood *heavy, client *user)
{
    (void)user;
    upload(heavy, 10 * UPLOADS, FLOOD_PIPELINED, API "/start", "{}", " ");
}

static void upload_files(flood *heavy, client *user)
{
    (void)user;
    upload(heavy, UPLOADS, FLOOD_IN_TURN, API "/import", "", "\n");
}

static void upload_in_chunks(flood *heavy, client *user)
{
    (void)user;
    upload(heavy, UPLOADS, FLOOD_CHUNKED, API "/start", "{}", " ");
}

static void pad_chunks(flood *heavy, client *user)
{
    char body[200];

    (void)user;
    (void)snprintf(body, sizeof body, "%-*s", (int)sizeof body - 1, "{}");
    flood_add(heavy, UPLOADS, FLOOD_PADDED, API "/start", body);
}

static const char *write_longest_batch(buffer *body, const char *game)
{
    buffer_free(body);
    buffer_add_format(body, "{\"gameId\":\"%s\",\"moves\":[", game);
    for (int i = 0; i < LONGEST_BATCH; i++)
        buffer_add_format(body, "%s{\"action\":\"flag\",\"row\":0,\"col\":0}", i > 0 ? "," : "");
    buffer_add_text(body, "]}");
    require(buffer_text(body), "out of memory");
    return body->data;
}

static void send_batches(flood *heavy, client *user)
{
    buffer body = {0};

    for (int i = 0; i < UPLOADS; i++) {
        const char *game = reply_text(start_game(user, mover.setup), "gameId");

        flood_add(heavy, 1, FLOOD_IN_TURN, API "/moves", write_longest_batch(&body, game));
    }
    buffer_free(&body);
}

static void replay_long_game(flood *heavy, client *user)
{
    const char *game = dig_huge_game(user);
    buffer body = {0};

    for (int moves = 0; moves < 200 * 1000; moves += LONGEST_BATCH)
        assert_status(client_post(user, API "/moves", "%s", write_longest_batch(&body, game)), 200);
    assert_status(client_post(user, API "/resign", "gameId=%s", game), 200);
    add_for_game(heavy, BURST, FLOOD_IN_TURN, "/replay", game);
    buffer_free(&body);
}

typedef struct trial {
    const char *name;
    /* Sets up on the server what the heavy client needs, and gives it its requests. */
    void (*prepare)(flood *heavy, client *user);
    const player *ordinary;
    /* The client goes to a port that nobody serves, to show what it costs the machine itself. */
    bool is_control;
} trial;

static const trial trials[] = {
    {"pipelining on 64 connections", pipeline, &mover, false},
    {"replies unread on 1,000", leave_unread, &mover, false},
    {"replies unread on 4,000", leave_most_unread, &mover, false},
    {"the same, not to the server", leave_most_unread, &mover, true},
    {"2,000 streams of 255 by 255", watch_huge_game, &mover, false},
    {"130 analyses at once", analyze, &digger, false},
    {"analyses of 255 by 255", analyze_huge_game, &mover, false},
    {"digs that open 255 by 255", open_huge_boards, &mover, false},
    {"metrics on 400 connections", scrape_metrics, &mover, false},
    {"a player's records, full lists", list_records, &mover, false},
    {"JSON bodies of 256 KiB", upload_json, &mover, false},
    {"bodies of 256 KiB on 1,000", upload_too_many, &mover, false},
    {"imports of 256 KiB", upload_files, &mover, false},
    {"bodies in chunks of one byte", upload_in_chunks, &mover, false},
    {"chunks padded to 8 KB", pad_chunks, &mover, false},
    {"batches of 2,000 moves", send_batches, &mover, false},
    {"replays of 200,000 moves", replay_long_game, &mover, false},
};

/* ---- Measuring ---- */

/* What the heavy client has had so far. */
typedef struct takings {
    double seconds, cpu_seconds, refusals, megabytes;
} takings;

static takings takings_of(const flood *heavy, const test_daemon *server)
{
    return (takings){
        .seconds = (double)clock_monotonic_us() / 1e6,
        .cpu_seconds = usage_cpu_seconds(server->process->pid),
        .refusals = (double)metric_read(server->client, REFUSALS_FOR("rate")),
        .megabytes = (double)flood_bytes_received(heavy) / 1e6,
    };
}

/* Prints the trial's row, and returns its p99 over that on the quiet server. */
static double run_trial(const trial *row, test_daemon *server)
{
    double seconds = contest_rounds() * contest_round_seconds();
    double stolen_before = usage_stolen_seconds();
    double quiet_ms = play_p99_ms(server->client, row->ordinary, seconds);
    int unserved_port;
    int unserved = wire_listen(&unserved_port);
    flood *heavy = flood_create(row->is_control ? unserved_port : server->port,
                                2 * seconds + 2 * PATIENCE_MS / 1e3);

    row->prepare(heavy, server->client);
    flood_start(heavy);

    takings before = takings_of(heavy, server);
    double loaded_ms = play_p99_ms(server->client, row->ordinary, seconds);
    takings after = takings_of(heavy, server);
    double elapsed = after.seconds - before.seconds;
    double stolen = usage_stolen_seconds() - stolen_before;

    flood_stop(heavy);
    close(unserved);
    printf("  %-30s %-22s %8.2f %8.2f %5.0f%% %10.0f %6.1f %9.0f\n", row->name, row->ordinary->name,
           quiet_ms, loaded_ms, 100 * (after.cpu_seconds - before.cpu_seconds) / elapsed,
           (after.refusals - before.refusals) / elapsed,
           (after.megabytes - before.megabytes) / elapsed, 1e3 * stolen);
    return loaded_ms / quiet_ms;
}

START_TEST(fairness)
{
    double times[LENGTH_OF(trials)];

    require(raise_descriptor_limit() >= 8 * STREAMS, "ulimit -Hn is too low");
    printf("\n%-32s %-22s %8s %8s %6s %10s %6s %9s\n", "One heavy client", "others' p99 ms of",
           "quiet", "loaded", "busy", "refusals/s", "MB/s", "stolen ms");
    for (int i = 0; i < LENGTH_OF(trials); i++) {
        test_daemon *server = daemon_start(&(daemon_options){.prepare = contest_pin_server});

        if (trials[i].prepare == list_records)
            full_lists_restart_with(server, 0);

        cpu_set_t allowed = contest_pin_load();
        times[i] = run_trial(&trials[i], server);
        contest_run_on(&allowed);
        daemon_stop(server);
    }
    printf("\nOthers' p99, times that on the quiet server\n");
    for (int i = 0; i < LENGTH_OF(trials); i++) {
        if (trials[i].is_control)
            printf("%-56s %8.2f\n", trials[i].name, times[i]);
        else
            target_at_most(trials[i].name, times[i], TARGET_TIMES);
    }
}

Suite *test_suite(void)
{
    return contest_suite(fairness);
}
