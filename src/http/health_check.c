/* The one client here: enough to ask a server whether it is ready, with no other tool at hand. */
#include "http/http.h"

#include "http/address.h"

#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

#define STATUS_PREFIX "HTTP/1.1 "

enum {
    TIMEOUT_SECONDS = 3,
    STATUS_END = sizeof STATUS_PREFIX "200" - 1,
};

/* A server that listens everywhere is reached on loopback. */
static void aim_wildcard_at_loopback(socket_address *target)
{
    if (target->any.sa_family == AF_INET && target->v4.sin_addr.s_addr == htonl(INADDR_ANY))
        target->v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (target->any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&target->v6.sin6_addr))
        target->v6.sin6_addr = in6addr_loopback;
}

/* Returns -1, with errno set, on failure. */
static int connect_to(const struct addrinfo *place)
{
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    socket_address target = {0};
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (fd < 0)
        return -1;
    memcpy(&target, place->ai_addr, place->ai_addrlen);
    aim_wildcard_at_loopback(&target);
    if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
        connect(fd, &target.any, place->ai_addrlen) == 0)
        return fd;

    int error = errno == EINPROGRESS ? ETIMEDOUT : errno;
    close(fd);
    errno = error;
    return -1;
}

static bool send_request(int fd, const char *path, failure *why)
{
    buffer request = {0};

    buffer_add_format(&request, "GET %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
                      path);
    bool sent = !request.failed &&
                send(fd, request.data, request.size, MSG_NOSIGNAL) == (ssize_t)request.size;
    if (!sent)
        failure_set(why, "cannot ask for %s: %m", path);
    buffer_free(&request);
    return sent;
}

static bool read_status(int fd, const char *path, failure *why)
{
    char line[STATUS_END + 1] = "";
    const char *status = line + strlen(STATUS_PREFIX);

    if (recv(fd, line, STATUS_END, MSG_WAITALL) != STATUS_END ||
        strncmp(line, "HTTP/1.", strlen("HTTP/1.")) != 0)
        return failure_set(why, "no HTTP reply to %s within %d s", path, TIMEOUT_SECONDS);
    return strcmp(status, "200") == 0 || failure_set(why, "%s replied %s", path, status);
}

bool http_check_health(const char *host, int port, const char *path, failure *why)
{
    struct addrinfo *places = address_resolve(host, port, why);
    int fd = -1;

    if (!places)
        return false;
    for (const struct addrinfo *place = places; place && fd < 0; place = place->ai_next)
        fd = connect_to(place);
    if (fd < 0)
        failure_set(why, "cannot connect to %s port %d: %m", host, port);
    freeaddrinfo(places);
    if (fd < 0)
        return false;

    bool is_ready = send_request(fd, path, why) && read_status(fd, path, why);
    close(fd);
    return is_ready;
}
