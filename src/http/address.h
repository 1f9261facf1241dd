/* IP addresses and networks. IPv4 is held in its IPv6-mapped form, so there is one kind of each. */
#ifndef HTTP_ADDRESS_H
#define HTTP_ADDRESS_H

#include "base/failure.h"
#include "base/span.h"

#include <netdb.h>
#include <netinet/in.h>
#include <stdint.h>

typedef struct in6_addr address;

typedef struct network {
    address base;
    unsigned prefix_bits;
} network;

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

address address_of_socket(const socket_address *from);

/* Reads an address as proxies write it: bare, or with brackets or a port, which is dropped. */
bool address_parse(span written, address *parsed);

void address_format(const address *ip, char text[INET6_ADDRSTRLEN]);
bool address_is_loopback(const address *ip);

/* One number for each IPv4 address, and for each IPv6 /64, which is what one subscriber gets. */
uint64_t address_owner(const address *ip);

/* Reads an address or a CIDR. */
bool network_parse(span written, network *parsed);
bool network_contains(const network *range, const address *ip);

/* Looks a host up, bracketed or not. The caller frees the result with freeaddrinfo(). */
struct addrinfo *address_resolve(const char *host, int port, failure *why);

#endif
