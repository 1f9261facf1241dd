#include "http/proxies.h"
#include "support/reply.h"
#include "support/suite.h"

static address ip(const char *text)
{
    address parsed;

    require(address_parse(span_of(text), &parsed), "not an address: %s", text);
    return parsed;
}

static uint64_t owner(const char *text)
{
    address parsed = ip(text);

    return address_owner(&parsed);
}

START_TEST(a_client_is_an_ipv4_address_or_an_ipv6_slash_64)
{
    ck_assert(owner("192.0.2.1") == owner("::ffff:192.0.2.1"));
    ck_assert(owner("192.0.2.1") != owner("192.0.2.2"));
    ck_assert(owner("2001:db8:0:1::1") == owner("2001:db8:0:1:ffff::2"));
    ck_assert(owner("2001:db8:0:1::1") != owner("2001:db8:0:2::1"));
}

START_TEST(a_network_holds_exactly_its_addresses)
{
    static const struct {
        const char *network, *address;
        bool is_in;
    } cases[] = {
        {"10.0.0.1", "10.0.0.1", true},
        {"10.0.0.1", "10.0.0.2", false},
        {"172.16.0.0/12", "172.31.255.255", true},
        {"172.16.0.0/12", "172.32.0.0", false},
        {"172.16.9.9/12", "::ffff:172.17.0.1", true},
        {"0.0.0.0/0", "192.0.2.1", true},
        {"0.0.0.0/0", "2001:db8::1", false},
        {"fc00::/7", "fd00::1", true},
        {"fc00::/7", "fe00::1", false},
        {"10.0.0.1, ::1/128,", "::1", true},
    };

    for (int i = 0; i < LENGTH_OF(cases); i++) {
        address tried = ip(cases[i].address);
        proxies trusted;
        failure why;

        ck_assert(proxies_parse(&trusted, cases[i].network, &why));
        ck_assert_msg(proxies_include(&trusted, &tried) == cases[i].is_in, "case %d", i);
        proxies_free(&trusted);
    }
}

START_TEST(what_is_not_a_network_is_named)
{
    static const char *const bad[] = {
        "proxy",
        "10.0.0",
        "10.0.0.0/",
        "10.0.0.0/33",
        "10.0.0.0/-1",
        "10.0.0.1:80",
        "::/129",
        "10.0.0.0/4294967304",
        "1111:2222:3333:4444:5555:6666:7777:8888:9999:aaaa:bbbb",
    };

    for (int i = 0; i < LENGTH_OF(bad); i++) {
        proxies trusted;
        failure why;

        ck_assert_msg(!proxies_parse(&trusted, bad[i], &why), "%s", bad[i]);
        assert_contains(why.text, bad[i]);
        proxies_free(&trusted);
    }
}

START_TEST(the_client_is_the_rightmost_untrusted_address_of_all_the_headers)
{
    static const struct {
        const char *headers[2], *client;
    } cases[] = {
        {{"192.0.2.1", ""}, "192.0.2.1"},
        {{"198.51.100.7, 192.0.2.1", ""}, "192.0.2.1"},
        {{"192.0.2.1,10.0.0.2 , 10.0.0.3", ""}, "192.0.2.1"},
        {{"198.51.100.7", "192.0.2.1"}, "192.0.2.1"},
        {{"192.0.2.1", "10.0.0.2"}, "192.0.2.1"},
        {{"10.0.0.5, 10.0.0.2", ""}, "10.0.0.5"},
        {{"junk, 192.0.2.1:4711", ""}, "192.0.2.1"},
        {{"[2001:db8::1]:4711", ""}, "2001:db8::1"},
        {{"192.0.2.1, unknown", "10.0.0.2"}, "10.0.0.1"},
        {{"192.0.2.1, [", ""}, "10.0.0.1"},
    };
    address peer = ip("10.0.0.1");
    proxies trusted;
    failure why;

    ck_assert(proxies_parse(&trusted, "10.0.0.0/8", &why));
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        forwarding chain = {0};
        char found[INET6_ADDRSTRLEN];

        proxies_follow(&trusted, &peer, cases[i].headers[0], &chain);
        proxies_follow(&trusted, &peer, cases[i].headers[1], &chain);
        address_format(&chain.client, found);
        ck_assert_str_eq(found, cases[i].client);
    }
    proxies_free(&trusted);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("proxies");
    TCase *tests = suite_add_case(suite, "proxies");

    tcase_add_test(tests, a_client_is_an_ipv4_address_or_an_ipv6_slash_64);
    tcase_add_test(tests, a_network_holds_exactly_its_addresses);
    tcase_add_test(tests, what_is_not_a_network_is_named);
    tcase_add_test(tests, the_client_is_the_rightmost_untrusted_address_of_all_the_headers);
    return suite;
}
