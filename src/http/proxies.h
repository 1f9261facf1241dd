/* The proxies whose X-Forwarded-For is believed, and the client that it names. */
#ifndef HTTP_PROXIES_H
#define HTTP_PROXIES_H

#include "http/address.h"

typedef struct proxies {
    network *networks;
    size_t count;
} proxies;

/* `list` is comma-separated addresses and CIDRs, or NULL. Free the result even after a failure. */
bool proxies_parse(proxies *trusted, const char *list, failure *why);
void proxies_free(proxies *trusted);

bool proxies_include(const proxies *trusted, const address *ip);

/* What a request's X-Forwarded-For headers say so far; zeroed before the first. */
typedef struct forwarding {
    bool has_client;
    address client;
} forwarding;

/*
 * Reads one more header from the trusted `peer`. After the last, the client is the rightmost
 * untrusted address: everything to its left is whatever that client chose to send.
 */
void proxies_follow(const proxies *trusted, const address *peer, const char *header,
                    forwarding *chain);

#endif
