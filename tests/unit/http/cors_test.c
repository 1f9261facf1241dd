#include "support/sample_server.h"
#include "support/suite.h"

#define ALLOW_ORIGIN "Access-Control-Allow-Origin"

static const reply *get_from(const char *origin_header, const char *target)
{
    return client_send(sample.client,
                       &(client_request){.target = target, .headers = LIST(origin_header)});
}

static const char *const targets[] = {"/hello", "/nowhere", "/broken"};

START_TEST(any_origin_may_read_replies_and_errors_by_default)
{
    sample_start();
    const reply *answer = get_from("Origin: https://a.example", targets[_i]);

    assert_header(answer, ALLOW_ORIGIN, "*");
    assert_contains(reply_header(answer, "Access-Control-Expose-Headers"), "Retry-After");
    assert_contains(reply_header(answer, "Access-Control-Expose-Headers"), "Removed");
    assert_header(answer, "Vary", NULL);
}

START_TEST(with_a_list_only_its_origins_may)
{
    sample.options.cors_origins = " https://A.example/ ,http://b.example:3000";
    sample_start();
    const reply *stranger = get_from("Origin: https://a.example.net", "/hello");

    assert_header(get_from("Origin: https://a.example", "/x"), ALLOW_ORIGIN, "https://a.example");
    assert_header(get_from("Origin: http://b.example:3000", "/hello"), ALLOW_ORIGIN,
                  "http://b.example:3000");
    assert_header(get_from("Origin: http://b.example", "/hello"), ALLOW_ORIGIN, NULL);
    assert_header(stranger, ALLOW_ORIGIN, NULL);
    assert_header(stranger, "Vary", "Origin");
    assert_header(client_get(sample.client, "/hello"), "Vary", "Origin");
}

START_TEST(a_preflight_allows_the_paths_methods_and_the_headers_asked_for)
{
    sample_start();
    const reply *answer = client_send(
        sample.client,
        &(client_request){.method = "OPTIONS",
                          .target = "/a/b",
                          .headers = LIST("Origin: https://a.example",
                                          "Access-Control-Request-Headers: authorization,x-b")});

    assert_status(answer, 204);
    assert_header(answer, ALLOW_ORIGIN, "*");
    assert_header(answer, "Access-Control-Allow-Methods", "DELETE, OPTIONS");
    assert_header(answer, "Access-Control-Allow-Headers", "authorization,x-b");
}

START_TEST(what_is_not_an_origin_is_named_at_the_start)
{
    static const char *const bad[] = {"a.example", "https://a.example/app", "https://",
                                      "https://*.example", "://a"};
    failure why;

    for (int i = 0; i < LENGTH_OF(bad); i++) {
        sample.options.cors_origins = bad[i];
        ck_assert_msg(!http_options_check(&sample.options, &why), "%s", bad[i]);
        assert_contains(why.text, "CORS origin");
    }
    sample.options.cors_origins = "null, http://[::1]:80, capacitor://localhost";
    ck_assert(http_options_check(&sample.options, &why));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("CORS");
    TCase *tests = suite_add_case(suite, "CORS");

    tcase_add_checked_fixture(tests, sample_prepare, sample_finish);
    tcase_add_loop_test(tests, any_origin_may_read_replies_and_errors_by_default, 0,
                        LENGTH_OF(targets));
    tcase_add_test(tests, with_a_list_only_its_origins_may);
    tcase_add_test(tests, a_preflight_allows_the_paths_methods_and_the_headers_asked_for);
    tcase_add_test(tests, what_is_not_an_origin_is_named_at_the_start);
    return suite;
}
