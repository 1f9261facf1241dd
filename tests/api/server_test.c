/* The routes at the root, and the headers that every reply carries. */
#include "support/fixture.h"

#include <stdlib.h>

#define ORIGIN "https://games.example"

static const reply *ask_with(const char *method, const char *target, const char *header)
{
    return client_send(
        user, &(client_request){.method = method, .target = target, .headers = LIST(header)});
}

START_TEST(the_probes_say_ok)
{
    assert_json(client_get(user, "/healthz"), "{'status':'ok'}");
    assert_json(client_get(user, "/readyz"), "{'status':'ok'}");
}

START_TEST(the_root_is_the_web_client)
{
    const reply *page = client_get(user, "/?watch=" UNUSED_ID "&utm_source=mail");

    assert_status(page, 200);
    assert_header(page, "Content-Type", "text/html; charset=utf-8");
    assert_contains(page->body, "</html>");
    assert_contains(page->body, "fonts.googleapis.com");
}

START_TEST(without_web_fonts_the_page_may_ask_no_other_host)
{
    restart_with("--web-fonts", "off");
    const reply *page = client_get(user, "/");

    assert_lacks(page->body, "fonts.googleapis.com");
    assert_lacks(reply_header(page, "Content-Security-Policy"), "http");
}

START_TEST(the_description_served_is_the_one_in_the_source)
{
    char *source = scratch_read("openapi.yaml", NULL);
    const reply *served = client_get(user, "/openapi.yaml");

    assert_status(served, 200);
    ck_assert(strcmp(served->body, source) == 0);
    free(source);
}

START_TEST(replies_and_errors_are_never_cached_and_open_to_any_origin)
{
    static const char *const targets[] = {API "/difficulties", API "/records", API "/state",
                                          API "/dig", API "/nowhere"};

    for (int i = 0; i < LENGTH_OF(targets); i++) {
        const reply *answer = ask_with("GET", targets[i], "Origin: " ORIGIN);

        assert_header(answer, "Cache-Control", "no-store");
        assert_header(answer, "Access-Control-Allow-Origin", "*");
    }
}

START_TEST(a_preflight_allows_the_method_and_the_headers)
{
    const reply *answer =
        client_send(user, &(client_request){.method = "OPTIONS",
                                            .target = API "/records",
                                            .headers = LIST("Origin: " ORIGIN,
                                                            "Access-Control-Request-Method: DELETE",
                                                            "Access-Control-Request-Headers: "
                                                            "authorization, content-type")});
    const char *headers = reply_header(answer, "Access-Control-Allow-Headers");

    assert_status(answer, 204);
    assert_header(answer, "Access-Control-Allow-Origin", "*");
    assert_contains(reply_header(answer, "Access-Control-Allow-Methods"), "DELETE");
    ck_assert(headers && strcasestr(headers, "authorization") &&
              strcasestr(headers, "content-type"));
}

START_TEST(origins_can_be_limited)
{
    restart_with("--cors-origin", "https://other.example," ORIGIN);
    const reply *listed = ask_with("GET", API "/state", "Origin: " ORIGIN);

    assert_header(listed, "Access-Control-Allow-Origin", ORIGIN);
    assert_contains(reply_header(listed, "Vary"), "Origin");
    assert_header(ask_with("GET", API "/state", "Origin: " ORIGIN ".net"),
                  "Access-Control-Allow-Origin", NULL);
}

START_TEST(head_gives_the_headers_of_get_and_no_body)
{
    static const char *const targets[] = {"/", "/openapi.yaml", "/readyz", API "/records",
                                          API "/state"};
    test_game game = small_game_in_play();
    buffer events = {0};

    for (int i = 0; i < LENGTH_OF(targets); i++) {
        const reply *head = ask_with("HEAD", targets[i], NULL);
        const reply *whole = ask_with("GET", targets[i], NULL);

        assert_status(head, whole->status);
        assert_header(head, "Content-Type", reply_header(whole, "Content-Type"));
        assert_header(head, "Content-Length", reply_header(whole, "Content-Length"));
    }
    buffer_add_format(&events, API "/events?watchId=%s", game.watch_id);
    ck_assert(reply_has_type(ask_with("HEAD", buffer_text(&events), NULL), "text/event-stream"));
    buffer_free(&events);
}

/* The sum of the samples whose lines hold both texts. */
static double metric_sum(const char *name, const char *label)
{
    char *lines = client_get(user, "/metrics")->body;
    double sum = 0;

    for (const char *line; (line = strsep(&lines, "\n"));) {
        if (*line != '#' && strstr(line, name) && strstr(line, label))
            sum += strtod(strrchr(line, ' '), NULL);
    }
    return sum;
}

START_TEST(metrics_count_requests_by_route_and_games_by_outcome)
{
    test_game won = small_game_in_play();
    test_game lost = small_game_in_play();
    test_game resigned = small_game_in_play();

    small_game_win(&won);
    play_dig(&lost, 0, 2);
    play_resign(&resigned);
    eventually(metric_sum("requests_total", API "/dig\"") == 8);
    ck_assert_double_eq(metric_sum("games", "\"won\""), 1);
    ck_assert_double_eq(metric_sum("games", "\"lost\""), 2);
}

START_TEST(metrics_need_the_admin_token_if_there_is_one)
{
    const reply *open_to_all = client_get(user, "/metrics");

    assert_status(open_to_all, 200);
    ck_assert(reply_has_type(open_to_all, "text/plain"));
    restart_with("--admin-token", ADMIN_TOKEN);
    assert_problem(client_get(user, "/metrics"), 401, "unauthorized", NULL);
    assert_status(ask_with("GET", "/metrics", "Authorization: Bearer " ADMIN_TOKEN), 200);
    assert_status(client_get(user, "/readyz"), 200);
}

Suite *test_suite(void)
{
    return fixture_suite("server", the_probes_say_ok, the_root_is_the_web_client,
                         without_web_fonts_the_page_may_ask_no_other_host,
                         the_description_served_is_the_one_in_the_source,
                         replies_and_errors_are_never_cached_and_open_to_any_origin,
                         a_preflight_allows_the_method_and_the_headers, origins_can_be_limited,
                         head_gives_the_headers_of_get_and_no_body,
                         metrics_count_requests_by_route_and_games_by_outcome,
                         metrics_need_the_admin_token_if_there_is_one);
}
