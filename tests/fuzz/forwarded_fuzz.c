/* X-Forwarded-For, and the list of trusted proxies. */
#include "fuzz/fuzz.h"

#include "http/proxies.h"

#include <stdio.h>

static address parsed(const char *text)
{
    address ip;

    assert(address_parse(span_of(text), &ip));
    return ip;
}

static bool is(const address *ip, const char *text)
{
    address other = parsed(text);

    return IN6_ARE_ADDR_EQUAL(ip, &other);
}

static forwarding follow(const char *header)
{
    const address peer = parsed("10.0.0.1");
    forwarding chain = {0};
    proxies trusted;
    failure why;

    assert(proxies_parse(&trusted, "10.0.0.0/8, fd00::/8", &why));
    proxies_follow(&trusted, &peer, header, &chain);
    proxies_free(&trusted);
    return chain;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *claim = fuzz_text(data, size);
    forwarding chain = follow(claim);

    if (chain.has_client) {
        char text[INET6_ADDRSTRLEN];

        address_format(&chain.client, text);
        assert(is(&chain.client, text));
    }

    /* Nothing that a client claims can hide the address that a proxy adds after it. */
    char *header;

    assert(asprintf(&header, "%s, 192.0.2.7, 10.0.0.2", claim) > 0);
    chain = follow(header);
    assert(is(&chain.client, "192.0.2.7"));

    proxies trusted;
    failure why;

    if (proxies_parse(&trusted, claim, &why)) {
        for (size_t i = 0; i < trusted.count; i++)
            assert(proxies_include(&trusted, &trusted.networks[i].base));
    }
    proxies_free(&trusted);
    free(header);
    free(claim);
    return 0;
}
