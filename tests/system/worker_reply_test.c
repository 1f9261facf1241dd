/* A long reply is written by a worker, and is never refused once its change is made. */
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/suite.h"

#include <signal.h>
#include <stdio.h>

#define LARGE_BOARD "rows=100&cols=100&mines=3000&seed=a"
#define SMALL_BOARD "rows=20&cols=20&mines=120&seed=a"

enum {
    GAMES = 100,
    CALLERS = 3 * GAMES, /* with their replies, more than the workers queue for one client */
    BODY_SIZE = 128,
};

static const char *const from_afar[] = {"X-Forwarded-For: 192.0.2.1", NULL};

static test_daemon *server;

static void start_with_rate(const char *rate)
{
    server = daemon_start(&(daemon_options){
        .args = LIST("--threads", "1", "--trusted-proxy", "127.0.0.1", "--rate-limit", rate)});
}

static void tear_down(void)
{
    daemon_stop(server);
}

/* The request lasts until the next is made. */
static const client_request *request_about(const test_game *game, const char *target,
                                           const char *fields)
{
    static char body[BODY_SIZE];
    static client_request request;

    (void)snprintf(body, sizeof body, "gameId=%s%s", game->id, fields);
    request = (client_request){.target = target, .headers = from_afar, .body = body};
    return &request;
}

static const struct {
    const char *setup, *target, *fields, *expected;
    int tasks;
} replies[] = {
    {LARGE_BOARD, API "/analyze", "", "\"probabilities\":[[", 2},
    {LARGE_BOARD, API "/flag", "&row=1&col=2&view=changes", "\"changes\":[[1,2,\"F\"]]", 2},
    {LARGE_BOARD, API "/flag", "&row=1&col=2", "\"version\":2", 1},
    {SMALL_BOARD, API "/flag", "&row=1&col=2&view=changes", "\"changes\":[[1,2,\"F\"]]", 0},
};

START_TEST(a_reply_that_may_be_long_takes_a_task_of_its_own)
{
    start_with_rate("200");
    test_game game = play_start(server->client, "%s", replies[_i].setup);

    assert_status(play_with(&game, "/dig", "'row':15,'col':15"), 200);
    int64_t before = metric_tasks_done(server->client);
    const client_request *request = request_about(&game, replies[_i].target, replies[_i].fields);

    assert_contains(client_send(server->client, request)->body, replies[_i].expected);
    ck_assert_int_eq(metric_tasks_done(server->client) - before, replies[_i].tasks);
}

/* At the first the client runs into debt, and at the second it fills the workers' queue. */
static const char *const rates[] = {"20", "100000"};

START_TEST(in_a_crush_every_move_that_is_made_gets_its_reply)
{
    static test_game games[GAMES];
    static wire *callers[CALLERS];
    int answered = 0;
    int made = 0;

    start_with_rate(rates[_i]);
    for (int i = 0; i < GAMES; i++)
        games[i] = play_start(server->client, LARGE_BOARD);
    daemon_open_and_pause(server, callers, CALLERS);
    for (int i = 0; i < CALLERS; i++)
        ck_assert(client_write(callers[i], request_about(&games[i % GAMES], API "/flag",
                                                         "&row=0&col=0&view=changes")));
    process_signal(server->process, SIGCONT);
    for (int i = 0; i < CALLERS; i++) {
        answered += wire_read_reply(callers[i])->status == 200;
        wire_close(callers[i]);
    }
    for (int i = 0; i < GAMES; i++)
        made += reply_int(play_state(&games[i]), "version");
    ck_assert_int_gt(made, 0);
    ck_assert_int_eq(answered, made);
}

/* Returns how many were refused. */
static int ask_for_many_files(const char *target)
{
    static wire *callers[CALLERS];
    int refused = 0;

    daemon_send_at_once(server, &(client_request){.target = target, .headers = from_afar}, callers,
                        CALLERS);
    for (int i = 0; i < CALLERS; i++) {
        const reply *answer = wire_read_reply(callers[i]);

        ck_assert((answer->status == 200) == !!reply_header(answer, "Content-Disposition"));
        refused += answer->status != 200;
        wire_close(callers[i]);
    }
    return refused;
}

START_TEST(a_refusal_of_a_replay_is_not_offered_as_its_file)
{
    char target[BODY_SIZE];

    start_with_rate("100000");
    test_game game = play_start(server->client, LARGE_BOARD);

    assert_status(play_with(&game, "/dig", "'row':15,'col':15"), 200);
    play_resign(&game);
    (void)snprintf(target, sizeof target, API "/replay?format=mbf&gameId=%s", game.id);
    eventually(ask_for_many_files(target) > 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("worker reply");
    TCase *tests = suite_add_case(suite, "worker reply");

    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, a_reply_that_may_be_long_takes_a_task_of_its_own, 0,
                        LENGTH_OF(replies));
    tcase_add_loop_test(tests, in_a_crush_every_move_that_is_made_gets_its_reply, 0,
                        LENGTH_OF(rates));
    tcase_add_test(tests, a_refusal_of_a_replay_is_not_offered_as_its_file);
    return suite;
}
