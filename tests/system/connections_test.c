#include "http/capacity.h"
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    MANY = 10000,
    FEW_DESCRIPTORS = 128,
    ROUNDS = 10,
};

static const client_request health = {.target = "/healthz"};

static wire **open_all(int port, int count)
{
    wire **connections = allocated(calloc((size_t)count, sizeof(wire *)));

    for (int i = 0; i < count; i++)
        connections[i] = wire_open(port);
    return connections;
}

static void close_all(wire **connections, int count)
{
    for (int i = 0; i < count; i++)
        wire_close(connections[i]);
    free(connections);
}

static int read_status(wire *connection)
{
    const reply *answer = wire_read_reply(connection);

    require(answer, "the connection ended without a reply");
    return answer->status;
}

static void write_all(wire **connections, int count, const client_request *request)
{
    for (int i = 0; i < count; i++)
        require(client_write(connections[i], request), "connection %d has ended", i);
}

static void expect_all_served(wire **connections, int count)
{
    for (int i = 0; i < count; i++)
        require(read_status(connections[i]) == 200, "%s", connections[i]->replies->body);
}

/* The sizes of libmicrohttpd's batches of events, at which its own threads stall. */
static const int busy_counts[] = {128, 256};

START_TEST(a_whole_batch_of_ready_connections_is_served)
{
    test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--threads", "1")});
    int count = busy_counts[_i];
    wire **connections = open_all(server->port, count);

    for (int round = 0; round < ROUNDS; round++) {
        const client_request start = {.target = API "/start", .body = "{}"};

        /* While the server is paused, every request arrives before it looks. */
        process_pause(server->process);
        write_all(connections, count, round % 2 == 0 ? &health : &start);
        process_signal(server->process, SIGCONT);
        expect_all_served(connections, count);
    }
    close_all(connections, count);
    daemon_stop(server);
}

/* Each flag raises the game's version, so the replies tell in what order they were served. */
START_TEST(a_crowd_of_new_connections_does_not_go_before_an_old_one)
{
    const int crowd = 200;
    test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--threads", "1")});
    const reply *started = client_post(server->client, API "/start", "{}");
    char body[128];
    const client_request flag = {.target = API "/flag", .body = body};
    wire **connections = open_all(server->port, crowd + 1);
    wire **old = &connections[crowd];

    (void)snprintf(body, sizeof body, "gameId=%s&row=0&col=0", reply_text(started, "gameId"));
    write_all(old, 1, &health);
    expect_all_served(old, 1);

    process_pause(server->process);
    write_all(connections, crowd / 2, &flag);
    write_all(old, 1, &flag);
    write_all(connections + crowd / 2, crowd / 2, &flag);
    process_signal(server->process, SIGCONT);
    ck_assert_int_le(reply_int(wire_read_reply(*old), "version"), crowd / 10);
    expect_all_served(connections, crowd);
    close_all(connections, crowd + 1);
    daemon_stop(server);
}

static void lower_the_soft_limit(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        abort();
    limit.rlim_cur = 1024;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        abort();
}

START_TEST(ten_thousand_connections_are_served_whatever_the_soft_limit)
{
    ck_assert_msg(raise_descriptor_limit() > MANY + 1000, "this test needs ulimit -Hn above 11000");
    test_daemon *server = daemon_start(
        &(daemon_options){.args = LIST("--threads", "2"), .prepare = lower_the_soft_limit});
    wire **connections = open_all(server->port, MANY);

    write_all(connections, MANY, &(client_request){.target = API "/difficulties"});
    expect_all_served(connections, MANY);
    test_game game = play_start(server->client, "{}");
    assert_json(play_flag(&game, 0, 0), "{'version':1}");
    ck_assert_int_eq(metric_read(server->client, "http_connections"), MANY + 1);
    close_all(connections, MANY);
    eventually(metric_read(server->client, "http_connections") == 1);
    daemon_stop(server);
}

/* The kernel would stop an event loop each time that it had to enlarge the table. */
START_TEST(the_table_of_descriptors_has_room_for_every_connection_from_the_start)
{
    test_daemon *server = daemon_start(&(daemon_options){.prepare = lower_the_soft_limit});

    ck_assert_int_gt(process_figure(server->process, "status", "FDSize:"),
                     metric_read(server->client, "http_connections_limit"));
    daemon_stop(server);
}

static void allow_few_descriptors(void)
{
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){FEW_DESCRIPTORS, FEW_DESCRIPTORS}) != 0)
        abort();
}

/* Returns how many of twice FEW_DESCRIPTORS clients were served; the rest must be told why not. */
static int crowd_in(const test_daemon *server, const test_game *game)
{
    wire **connections = open_all(server->port, 2 * FEW_DESCRIPTORS);
    int served = 0;

    for (int i = 0; i < 2 * FEW_DESCRIPTORS; i++) {
        (void)client_write(connections[i], &health); /* it may have been turned away already */
        if (read_status(connections[i]) == 200) {
            served++;
        } else {
            assert_problem(connections[i]->replies, 503, "server_busy", NULL);
            /* It is written once, at the start, so any date in it would be stale. */
            ck_assert_ptr_null(reply_header(connections[i]->replies, "Date"));
        }
    }
    assert_json(play_flag(game, 0, 0), "{'version':1}");
    close_all(connections, 2 * FEW_DESCRIPTORS);
    eventually(metric_read(server->client, "http_connections") == 1);
    return served;
}

START_TEST(with_few_descriptors_the_surplus_is_turned_away_and_play_goes_on)
{
    test_daemon *server = daemon_start(
        &(daemon_options){.args = LIST("--threads", "2"), .prepare = allow_few_descriptors});
    test_game game = play_start(server->client, "{}");
    int served = crowd_in(server, &game);

    ck_assert_int_eq(served + 1, metric_read(server->client, "http_connections_limit"));
    assert_contains(daemon_log(server), "ulimit -n");
    daemon_stop(server);
}

START_TEST(when_descriptors_run_out_unforeseen_nobody_is_left_hanging)
{
    const struct rlimit few = {FEW_DESCRIPTORS, FEW_DESCRIPTORS};
    test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--threads", "2")});
    test_game game = play_start(server->client, "{}");

    ck_assert_int_eq(prlimit(server->process->pid, RLIMIT_NOFILE, &few, NULL), 0);
    int served = crowd_in(server, &game);
    ck_assert_int_gt(served, 0);
    ck_assert_int_lt(served, FEW_DESCRIPTORS);
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("connections");
    TCase *tests = suite_add_case(suite, "connections");

    tcase_add_loop_test(tests, a_whole_batch_of_ready_connections_is_served, 0,
                        LENGTH_OF(busy_counts));
    tcase_add_test(tests, a_crowd_of_new_connections_does_not_go_before_an_old_one);
    tcase_add_test(tests, ten_thousand_connections_are_served_whatever_the_soft_limit);
    tcase_add_test(tests, the_table_of_descriptors_has_room_for_every_connection_from_the_start);
    tcase_add_test(tests, with_few_descriptors_the_surplus_is_turned_away_and_play_goes_on);
    tcase_add_test(tests, when_descriptors_run_out_unforeseen_nobody_is_left_hanging);
    return suite;
}
