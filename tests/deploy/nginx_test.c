/* The daemon behind the shipped nginx configuration. */
#include "support/daemon.h"
#include "support/nginx.h"
#include "support/play.h"
#include "support/suite.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define LAYOUT "{'layout':['*..','...']}"

enum {
    TARGET_SIZE = 256
};

static const struct {
    const char *name, *prefix;
} sites[] = {{"root", ""}, {"sub-path", "/minesweeper"}};

static const char *const daemon_args[] = {"--trusted-proxy", "127.0.0.1", NULL};

static test_daemon *server;
static test_nginx *proxy;

static void start(const char *site, const char *const *args)
{
    server = daemon_start(&(daemon_options){.args = args});
    proxy = nginx_start(&(nginx_options){.site = site, .upstream_port = server->port});
}

static void stop(void)
{
    nginx_stop(proxy);
    daemon_stop(server);
}

static const char *under(char target[TARGET_SIZE], const char *prefix, const char *path)
{
    ck_assert_int_lt(snprintf(target, TARGET_SIZE, "%s%s", prefix, path), TARGET_SIZE);
    return target;
}

static const reply *dig(const char *prefix, const test_game *game, int row, int col)
{
    char target[TARGET_SIZE];

    return client_post(proxy->client, under(target, prefix, API "/dig"),
                       "{'gameId':'%s','row':%d,'col':%d}", game->id, row, col);
}

static wire *watch(const char *prefix, const test_game *game)
{
    char target[TARGET_SIZE];

    (void)snprintf(target, sizeof target, "%s" API "/events?watchId=%s", prefix, game->watch_id);
    return client_open_stream(proxy->port, target);
}

START_TEST(a_game_is_played_and_each_move_reaches_a_watcher_before_the_next)
{
    const char *prefix = sites[_i].prefix;
    char target[TARGET_SIZE];

    start(sites[_i].name, daemon_args);
    assert_contains(client_get(proxy->client, "%s/", prefix)->body, "<html");
    test_game game = play_adopt(
        proxy->client, client_post(proxy->client, under(target, prefix, API "/start"), LAYOUT));
    wire *stream = watch(prefix, &game);

    assert_json(wire_read_event(stream), "{'status':'ready'}");
    assert_json(dig(prefix, &game, 0, 2), "{'board':['#10','#10']}");
    assert_json(wire_read_event(stream), "{'board':['#10','#10']}");
    assert_json(dig(prefix, &game, 1, 0), "{'status':'won'}");
    assert_json(wire_read_event(stream), "{'status':'won'}");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
    stop();
}

START_TEST(a_sub_path_without_its_slash_is_redirected_so_that_relative_links_work)
{
    start("sub-path", daemon_args);
    assert_header(client_get(proxy->client, "/minesweeper?lang=ko"), "location",
                  "/minesweeper/?lang=ko");
    assert_status(client_get(proxy->client, API "/difficulties"), 404);
    stop();
}

START_TEST(metrics_are_closed_however_the_path_is_spelt)
{
    static const char *const spellings[] = {"/metrics",  "/metrics/",    "/metrics?_=1",
                                            "//metrics", "/./metrics",   "/api/../metrics",
                                            "/METRICS",  "/%256detrics", "/%6detrics"};

    start(sites[_i].name, daemon_args);
    assert_status(client_get(server->client, "/metrics"), 200);
    for (int i = 0; i < LENGTH_OF(spellings); i++)
        assert_status(client_get(proxy->client, "%s%s", sites[_i].prefix, spellings[i]), 404);
    stop();
}

START_TEST(promtool_accepts_the_metrics)
{
    start("root", daemon_args);
    play_ranked_win(proxy->client, "'player':'Ada'");
    assert_status(client_get(proxy->client, "/nowhere"), 404);
    const char *metrics = client_get(server->client, "/metrics")->body;
    process *promtool = process_run(&(process_options){
        .program = "promtool", .args = LIST("check", "metrics"), .input = metrics});

    assert_contains(metrics, "# TYPE ");
    require(promtool->status == 0, "promtool: %s%s", promtool->output, promtool->errors);
    process_free(promtool);
    stop();
}

START_TEST(no_log_shows_a_game_id_even_when_a_request_fails)
{
    char target[TARGET_SIZE];
    char referer[TARGET_SIZE];

    start("root", daemon_args);
    test_game game = play_start(proxy->client, LAYOUT);
    client_request state = {.target = under(target, API "/state?gameId=", game.id),
                            .headers = LIST(under(referer, "Referer: http://a/?", game.id))};

    assert_status(client_send(proxy->client, &state), 200);
    assert_status(client_get(proxy->client, API "/state/%s", game.id), 404);
    assert_status(client_get(proxy->client, API "/state%%3FgameId=%s", game.id), 404);
    daemon_terminate(server);
    assert_status(client_send(proxy->client, &state), 503);

    eventually(strstr(process_refresh(proxy->process)->output, "path=" API "/state status=503"));
    assert_lacks(proxy->process->output, game.id);
    assert_lacks(proxy->process->errors, game.id);
    stop();
}

static int status_claiming(wire *connection, int claimed_address)
{
    char header[TARGET_SIZE];

    (void)snprintf(header, sizeof header, "X-Forwarded-For: 2001:db8:%x::1", claimed_address);
    ck_assert(client_write(
        connection, &(client_request){.target = API "/difficulties", .headers = LIST(header)}));
    const reply *answer = wire_read_reply(connection);

    require(answer, "no reply");
    return answer->status;
}

START_TEST(each_client_is_limited_by_its_own_address_whatever_it_claims)
{
    start("root", LIST("--trusted-proxy", "127.0.0.1", "--rate-limit", "1"));
    wire *greedy = allocated(wire_try_open("127.0.0.1", proxy->port, "127.0.0.2"));
    wire *other = allocated(wire_try_open("127.0.0.1", proxy->port, "127.0.0.3"));

    for (int sent = 0; status_claiming(greedy, sent) != 429; sent++)
        ck_assert_int_lt(sent, 100);
    ck_assert_int_eq(status_claiming(other, 0), 200);
    wire_close(greedy);
    wire_close(other);
    stop();
}

START_TEST(a_body_too_large_gets_a_problem_from_the_server_or_from_nginx)
{
    static char body[1200 * 1024];

    start("root", daemon_args);
    memset(body, ' ', sizeof body);
    client_request request = {
        .target = API "/start", .body = body, .size = _i ? sizeof body : sizeof body / 4};

    assert_problem(client_send(proxy->client, &request), 413, "too_large", NULL);
    stop();
}

START_TEST(while_the_server_is_down_nginx_sends_a_problem_that_any_page_can_read)
{
    char target[TARGET_SIZE];

    start(sites[_i].name, daemon_args);
    daemon_terminate(server);
    under(target, sites[_i].prefix, API "/start");
    const reply *refusal = client_post(proxy->client, target, LAYOUT);
    const reply *preflight =
        client_send(proxy->client, &(client_request){.method = "OPTIONS", .target = target});

    assert_problem(refusal, 503, "server_busy", NULL);
    assert_header(refusal, "retry-after", "1");
    assert_header(refusal, "access-control-allow-origin", "*");
    assert_header(refusal, "access-control-expose-headers", "Retry-After");
    assert_status(preflight, 204);
    assert_header(preflight, "access-control-allow-origin", "*");
    assert_header(preflight, "access-control-allow-headers", "Authorization, *");
    assert_problem(client_get(proxy->client, "%s/index.html", sites[_i].prefix), 503, "server_busy",
                   NULL);
    stop();
}

static const char *message_for(const char *target, const char *header)
{
    return reply_text(
        client_send(proxy->client, &(client_request){.target = target, .headers = LIST(header)}),
        "message");
}

START_TEST(that_problem_is_in_the_language_asked_for)
{
    start("root", daemon_args);
    daemon_terminate(server);
    assert_contains(message_for(API "/records", "Accept-Language: ko-KR, en;q=0.5"), "서버");
    assert_contains(message_for(API "/records?lang=ko", "Accept-Language: en"), "서버");
    assert_contains(message_for(API "/records?lang=en", "Accept-Language: ko"), "server");
    assert_contains(message_for(API "/records", "Accept-Language: kok"), "server");
    stop();
}

START_TEST(a_request_that_a_dying_server_was_sent_is_not_said_to_have_changed_nothing)
{
    int port;
    int listener = wire_listen(&port);
    char first_byte;

    proxy = nginx_start(&(nginx_options){.upstream_port = port});
    wire *player = wire_open(proxy->port);

    ck_assert(client_write(player, &(client_request){.target = API "/start", .body = "{}"}));
    int dying = accept(listener, NULL, NULL);
    ck_assert_int_eq(read(dying, &first_byte, 1), 1);
    close(dying);
    assert_problem(wire_read_reply(player), 503, "storage_unavailable", NULL);
    close(listener);
    wire_close(player);
    nginx_stop(proxy);
}

static process *post_over_tls(const char *prefix, const char *path)
{
    char certificate[SCRATCH_PATH_SIZE];
    char url[TARGET_SIZE];

    (void)snprintf(url, sizeof url, "https://127.0.0.1:%d%s%s", proxy->tls_port, prefix, path);
    return process_run(&(process_options){
        .program = "curl",
        .args = LIST("-si", "--noproxy", "*", "-d", "", url, "--cacert",
                     scratch_path(certificate, proxy->folder, "minesweeperd-tls/fullchain.pem"))});
}

START_TEST(with_tls_games_are_served_over_https_alone)
{
    server = daemon_start(NULL);
    proxy = nginx_start(
        &(nginx_options){.site = sites[_i].name, .tls = true, .upstream_port = server->port});
    process *started = post_over_tls(sites[_i].prefix, API "/start");
    process *metrics = post_over_tls(sites[_i].prefix, "/metrics");

    assert_contains(started->output, "HTTP/2 200");
    assert_contains(started->output, "gameId");
    assert_contains(metrics->output, "HTTP/2 404");
    assert_header(client_get(proxy->client, "/?lang=ko"), "location", "https://localhost/?lang=ko");
    process_free(started);
    process_free(metrics);
    stop();
}

START_TEST(one_replica_serves_everything_while_the_other_is_down)
{
    test_daemon *second = daemon_start(NULL);

    server = daemon_start(NULL);
    proxy = nginx_start(
        &(nginx_options){.upstream_port = server->port, .second_upstream_port = second->port});
    daemon_stop(second);
    for (int i = 0; i < 4; i++)
        assert_json(client_post(proxy->client, API "/start", LAYOUT), "{'status':'ready'}");
    stop();
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("nginx");
    TCase *tests = suite_add_case(suite, "nginx");

    tcase_add_loop_test(tests, a_game_is_played_and_each_move_reaches_a_watcher_before_the_next, 0,
                        LENGTH_OF(sites));
    tcase_add_test(tests, a_sub_path_without_its_slash_is_redirected_so_that_relative_links_work);
    tcase_add_loop_test(tests, metrics_are_closed_however_the_path_is_spelt, 0, LENGTH_OF(sites));
    tcase_add_test(tests, promtool_accepts_the_metrics);
    tcase_add_test(tests, no_log_shows_a_game_id_even_when_a_request_fails);
    tcase_add_test(tests, each_client_is_limited_by_its_own_address_whatever_it_claims);
    tcase_add_loop_test(tests, a_body_too_large_gets_a_problem_from_the_server_or_from_nginx, 0, 2);
    tcase_add_loop_test(tests,
                        while_the_server_is_down_nginx_sends_a_problem_that_any_page_can_read, 0,
                        LENGTH_OF(sites));
    tcase_add_test(tests, that_problem_is_in_the_language_asked_for);
    tcase_add_test(tests,
                   a_request_that_a_dying_server_was_sent_is_not_said_to_have_changed_nothing);
    tcase_add_loop_test(tests, with_tls_games_are_served_over_https_alone, 0, LENGTH_OF(sites));
    tcase_add_test(tests, one_replica_serves_everything_while_the_other_is_down);
    return suite;
}
