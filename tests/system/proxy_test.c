#include "support/daemon.h"
#include "support/play.h"
#include "support/suite.h"

#define WARNING "ignoring X-Forwarded-For"

enum {
    TRIES = 200
};

static int status_with(const test_daemon *server, const char *const *headers)
{
    return client_send(server->client,
                       &(client_request){.target = API "/difficulties", .headers = headers})
        ->status;
}

/* How many requests are served before one is refused, when each claims another address. */
static int served_under_new_names(const test_daemon *server, const char *before, const char *after)
{
    int served = 0;

    for (int status = 200; status == 200 && served < TRIES; served += status == 200) {
        buffer header = {0};

        buffer_add_format(&header, "X-Forwarded-For: %s%d%s", before, served + 1, after);
        status = status_with(server, LIST(buffer_text(&header)));
        buffer_free(&header);
    }
    return served;
}

static test_daemon *start_trusting(const char *proxy)
{
    return daemon_start(
        &(daemon_options){.args = LIST("--rate-limit", "1", "--trusted-proxy", proxy)});
}

START_TEST(a_forged_header_from_anyone_else_changes_nothing_and_is_logged_once)
{
    test_daemon *server = start_trusting("127.0.0.2");

    ck_assert_int_lt(served_under_new_names(server, "192.0.2.", ""), TRIES);
    const char *log = daemon_log(server);
    assert_contains(log, WARNING);
    assert_lacks(strstr(log, WARNING) + 1, WARNING);
    daemon_stop(server);
}

START_TEST(a_trusted_proxy_names_its_clients_and_they_cannot_rename_themselves)
{
    test_daemon *server = start_trusting("10.0.0.0/8, 127.0.0.0/31");

    ck_assert_int_eq(served_under_new_names(server, "192.0.2.", ", 10.1.1.1"), TRIES);
    ck_assert_int_lt(served_under_new_names(server, "192.0.2.", ", 198.51.100.1"), TRIES);
    ck_assert_int_lt(
        served_under_new_names(server, "192.0.2.", "\r\nX-Forwarded-For: 198.51.100.2"), TRIES);
    assert_lacks(daemon_log(server), WARNING);
    daemon_stop(server);
}

START_TEST(the_addresses_of_an_ipv6_network_are_one_client)
{
    test_daemon *server = start_trusting("127.0.0.1");

    ck_assert_int_lt(served_under_new_names(server, "2001:db8::", ""), TRIES);
    ck_assert_int_eq(served_under_new_names(server, "2001:db8:0:", "::1"), TRIES);
    daemon_stop(server);
}

START_TEST(the_access_log_names_the_client_and_the_route_and_never_an_id)
{
    test_daemon *server = daemon_start(
        &(daemon_options){.args = LIST("--access-log", "--trusted-proxy", "127.0.0.1")});
    test_game game = play_start(server->client, "{}");

    status_with(server, LIST("X-Forwarded-For: 192.0.2.7"));
    client_get(server->client, API "/state?gameId=%s", game.id);
    client_get(server->client, API "/state/%s", game.id);
    client_send(server->client, &(client_request){.method = game.id, .target = API "/dig"});
    const char *log = daemon_log(server);

    assert_contains(log, "client=\"192.0.2.7\" method=\"GET\" path=\"" API "/difficulties\"");
    assert_contains(log, "client=\"127.0.0.1\" method=\"GET\" path=\"" API "/state\" status=200");
    assert_contains(log, "method=\"GET\" path=\"other\" status=404");
    assert_contains(log, "method=\"other\" path=\"" API "/dig\" status=405");
    assert_lacks(log, game.id);
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("proxies");
    TCase *tests = suite_add_case(suite, "proxies");

    tcase_add_test(tests, a_forged_header_from_anyone_else_changes_nothing_and_is_logged_once);
    tcase_add_test(tests, a_trusted_proxy_names_its_clients_and_they_cannot_rename_themselves);
    tcase_add_test(tests, the_addresses_of_an_ipv6_network_are_one_client);
    tcase_add_test(tests, the_access_log_names_the_client_and_the_route_and_never_an_id);
    return suite;
}
