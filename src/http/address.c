#include "http/address.h"

#include <arpa/inet.h>
#include <stdio.h>

enum {
    V4_OFFSET = 12, /* of the IPv4 address within its mapped form */
    V4_BITS = 32,
    V6_BITS = 128,
    LOOPBACK_NETWORK = 127,
};

static address map_v4(struct in_addr v4)
{
    address ip = {.s6_addr = {[V4_OFFSET - 2] = 0xff, [V4_OFFSET - 1] = 0xff}};

    memcpy(ip.s6_addr + V4_OFFSET, &v4, sizeof v4);
    return ip;
}

address address_of_socket(const socket_address *from)
{
    return from->any.sa_family == AF_INET ? map_v4(from->v4.sin_addr) : from->v6.sin6_addr;
}

/* Returns how many bits the address was written with, or 0 if it is none. */
static unsigned parse_bare(span written, address *parsed)
{
    char terminated[INET6_ADDRSTRLEN] = "";
    struct in_addr v4;

    if (written.length >= sizeof terminated)
        return 0;
    memcpy(terminated, written.text, written.length);
    if (inet_pton(AF_INET, terminated, &v4) == 1) {
        *parsed = map_v4(v4);
        return V4_BITS;
    }
    return inet_pton(AF_INET6, terminated, parsed) == 1 ? V6_BITS : 0;
}

bool address_parse(span written, address *parsed)
{
    if (parse_bare(written, parsed) > 0)
        return true;

    bool bracketed = written.length > 0 && written.text[0] == '[';
    const char *start = written.text + bracketed;
    const char *end = memchr(start, bracketed ? ']' : ':', written.length - bracketed);
    return end && parse_bare((span){start, (size_t)(end - start)}, parsed) > 0;
}

void address_format(const address *ip, char text[INET6_ADDRSTRLEN])
{
    /* Neither can fail: the family is known and the text has room. */
    if (IN6_IS_ADDR_V4MAPPED(ip))
        (void)inet_ntop(AF_INET, ip->s6_addr + V4_OFFSET, text, INET6_ADDRSTRLEN);
    else
        (void)inet_ntop(AF_INET6, ip, text, INET6_ADDRSTRLEN);
}

bool address_is_loopback(const address *ip)
{
    return IN6_IS_ADDR_V4MAPPED(ip) ? ip->s6_addr[V4_OFFSET] == LOOPBACK_NETWORK
                                    : IN6_IS_ADDR_LOOPBACK(ip);
}

uint64_t address_owner(const address *ip)
{
    uint64_t halves[2];

    /* The lower half of a mapped address reads as a prefix in 0:ffff::/32, which nobody has. */
    memcpy(halves, ip->s6_addr, sizeof halves);
    return halves[IN6_IS_ADDR_V4MAPPED(ip) ? 1 : 0];
}

static bool parse_prefix(const char *at, const char *end, unsigned most, unsigned *bits)
{
    *bits = 0;
    if (at == end)
        return false;
    for (; at < end && *bits <= most; at++) {
        if (*at < '0' || *at > '9')
            return false;
        *bits = 10 * *bits + (unsigned)(*at - '0');
    }
    return *bits <= most;
}

bool network_parse(span written, network *parsed)
{
    const char *slash = memchr(written.text, '/', written.length);
    span base = {written.text, slash ? (size_t)(slash - written.text) : written.length};
    unsigned width = parse_bare(base, &parsed->base);
    unsigned bits = width;

    if (width == 0 ||
        (slash && !parse_prefix(slash + 1, written.text + written.length, width, &bits)))
        return false;
    parsed->prefix_bits = V6_BITS - width + bits;
    return true;
}

bool network_contains(const network *range, const address *ip)
{
    unsigned bytes = range->prefix_bits / 8;
    unsigned bits = range->prefix_bits % 8;

    return memcmp(range->base.s6_addr, ip->s6_addr, bytes) == 0 &&
           (bits == 0 || (range->base.s6_addr[bytes] ^ ip->s6_addr[bytes]) >> (8 - bits) == 0);
}

struct addrinfo *address_resolve(const char *host, int port, failure *why)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    char name[NI_MAXHOST];
    char service[NI_MAXSERV];
    int length = (int)strnlen(host, sizeof name);
    int bracket = length > 2 && host[0] == '[' && host[length - 1] == ']';

    (void)snprintf(name, sizeof name, "%.*s", length - 2 * bracket, host + bracket);
    (void)snprintf(service, sizeof service, "%d", port);
    int error = getaddrinfo(name, service, &hints, &found);
    if (error != 0) {
        failure_set(why, "cannot resolve the host \"%s\": %s", host, gai_strerror(error));
        return NULL;
    }
    return found;
}
