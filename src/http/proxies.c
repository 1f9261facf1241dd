#include "http/proxies.h"

#include <stdlib.h>

bool proxies_parse(proxies *trusted, const char *list, failure *why)
{
    *trusted = (proxies){0};
    for (span item; list && span_next_item(&list, &item); trusted->count++) {
        network *grown = realloc(trusted->networks, (trusted->count + 1) * sizeof *grown);

        if (!grown)
            return failure_set(why, "out of memory");
        trusted->networks = grown;
        if (!network_parse(item, &grown[trusted->count]))
            return failure_set(why,
                               "the trusted proxy \"%.*s\" is not an IP address or a CIDR such as "
                               "10.0.0.0/8",
                               (int)item.length, item.text);
    }
    return true;
}

void proxies_free(proxies *trusted)
{
    free(trusted->networks);
    *trusted = (proxies){0};
}

bool proxies_include(const proxies *trusted, const address *ip)
{
    for (size_t i = 0; i < trusted->count; i++) {
        if (network_contains(&trusted->networks[i], ip))
            return true;
    }
    return false;
}

void proxies_follow(const proxies *trusted, const address *peer, const char *header,
                    forwarding *chain)
{
    for (span item; span_next_item(&header, &item); chain->has_client = true) {
        address hop;

        if (!address_parse(item, &hop))
            chain->client = *peer; /* such as "unknown": nothing to its left can be believed */
        else if (!chain->has_client || !proxies_include(trusted, &hop))
            chain->client = hop;
    }
}
