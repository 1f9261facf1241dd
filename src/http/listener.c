#include "http/listener.h"

#include "base/container.h"
#include "http/connection.h"
#include "http/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    BACKLOG = 65535, /* the kernel lowers it to net.core.somaxconn */
    PAUSE_MS = 10,
    UNSENT_BYTES = 128 * 1024, /* the rest of a reply waits with us, where it is counted */
};

struct listener {
    http_server *server;
    int socket;
    int stop_signal;
    int spare; /* given up for a moment, to turn a client away when descriptors have run out */
    pthread_t thread;
    buffer busy_reply;
    lingering turned_away;
    char url[sizeof "http://[]:65535" + INET6_ADDRSTRLEN];
};

static void send_busy_reply(listener *door, int socket)
{
    /* A new socket has room for it; if the client has gone, nobody misses it. */
    (void)send(socket, door->busy_reply.data, door->busy_reply.size, MSG_NOSIGNAL);
    counters_note_setback(&door->server->counters, SETBACK_CONNECTIONS);
}

static int open_spare(const listener *door)
{
    return fcntl(door->stop_signal, F_DUPFD_CLOEXEC, 0);
}

static bool turn_away_with_spare(listener *door)
{
    if (door->spare >= 0)
        close(door->spare);

    int socket = accept4(door->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0) {
        send_busy_reply(door, socket);
        close(socket);
    }
    door->spare = open_spare(door);
    return socket >= 0;
}

static void accept_client(listener *door)
{
    socket_address peer = {0};
    socklen_t size = sizeof peer;
    int socket = accept4(door->socket, &peer.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);

    if (socket >= 0) {
        if (!connection_admit(door->server, socket, &peer)) {
            send_busy_reply(door, socket);
            linger_add(&door->turned_away, socket, NULL);
        }
    } else if (errno == ENOBUFS || errno == ENOMEM ||
               ((errno == EMFILE || errno == ENFILE) && !turn_away_with_spare(door))) {
        (void)poll(NULL, 0, PAUSE_MS); /* the client is still queued: do not spin on it */
    }
}

/* Closing the socket resets the clients in its queue, whose requests may have been sent. */
static void accept_the_queued(listener *door)
{
    struct pollfd queue = {.fd = door->socket, .events = POLLIN};

    for (int count = 0; count < BACKLOG && poll(&queue, 1, 0) > 0; count++)
        accept_client(door);
}

static void *run(void *context)
{
    listener *door = context;

    (void)pthread_setname_np(pthread_self(), "http-listener");
    for (;;) {
        struct pollfd watched[] = {
            {.fd = door->stop_signal, .events = POLLIN},
            {.fd = door->socket, .events = POLLIN},
            {.fd = door->turned_away.epoll, .events = POLLIN},
        };

        (void)poll(watched, COUNT_OF(watched),
                   door->turned_away.count > 0 ? door->server->limits.sweep_ms : -1);
        if (watched[0].revents)
            break;
        if (watched[2].revents)
            linger_read(&door->turned_away);
        linger_sweep(&door->turned_away);
        if (watched[1].revents)
            accept_client(door);
    }
    accept_the_queued(door);
    return NULL;
}

static bool set_option(int socket, int level, int name, int value)
{
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

/* Returns -1, with errno set, on failure. Accepted sockets inherit the TCP options. */
static int bind_to(const struct addrinfo *place)
{
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (fd < 0)
        return -1;
    if (set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1) &&
        set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1) &&
        set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES) &&
        (place->ai_family != AF_INET6 || set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
        bind(fd, place->ai_addr, place->ai_addrlen) == 0)
        return fd;

    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

static bool refuse_port(const char *host, int port, failure *why)
{
    return failure_set(why, "cannot listen on %s port %d: %m", host, port);
}

/* Returns -1 on failure. */
static int bind_socket(const char *host, int port, failure *why)
{
    struct addrinfo *places = address_resolve(host, port, why);
    int fd = -1;

    if (!places)
        return -1;
    for (const struct addrinfo *place = places; place; place = place->ai_next) {
        fd = bind_to(place);
        /* Moving on from a port in use would hide a second server behind the same name. */
        if (fd >= 0 || errno == EADDRINUSE)
            break;
    }
    if (fd < 0)
        refuse_port(host, port, why);
    freeaddrinfo(places);
    return fd;
}

bool http_can_listen(const http_options *options, failure *why)
{
    int fd = bind_socket(options->host, options->port, why);

    if (fd >= 0)
        close(fd);
    return fd >= 0;
}

static bool open_socket(listener *door, const char *host, int port, failure *why)
{
    door->socket = bind_socket(host, port, why);
    return door->socket >= 0 &&
           (listen(door->socket, BACKLOG) == 0 || refuse_port(host, port, why));
}

static bool describe_socket(listener *door, failure *why)
{
    socket_address bound = {0};
    socklen_t size = sizeof bound;
    char host[INET6_ADDRSTRLEN];

    if (getsockname(door->socket, &bound.any, &size) != 0)
        return failure_set(why, "cannot read the listening address: %m");

    address ip = address_of_socket(&bound);
    address_format(&ip, host);
    bool is_v6 = strchr(host, ':') != NULL;
    (void)snprintf(door->url, sizeof door->url, "http://%s%s%s:%d", is_v6 ? "[" : "", host,
                   is_v6 ? "]" : "",
                   ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port));
    return true;
}

static bool start_thread(listener *door, failure *why)
{
    reply_write_busy(door->server, &door->busy_reply);
    if (door->busy_reply.failed)
        return failure_set(why, "out of memory");
    door->stop_signal = eventfd(0, EFD_CLOEXEC);
    if (door->stop_signal >= 0 && linger_init(&door->turned_away)) {
        door->spare = open_spare(door);
        errno = pthread_create(&door->thread, NULL, run, door);
        if (errno == 0)
            return true;
    }
    return failure_set(why, "cannot start the listener: %m");
}

static void listener_free(listener *door)
{
    const int descriptors[] = {door->socket, door->stop_signal, door->spare};

    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    }
    linger_free(&door->turned_away);
    buffer_free(&door->busy_reply);
    free(door);
}

listener *listener_start(http_server *server, const char *host, int port, failure *why)
{
    listener *door = malloc(sizeof *door);

    if (!door) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *door = (listener){
        .server = server, .socket = -1, .stop_signal = -1, .spare = -1, .turned_away.epoll = -1};
    if (open_socket(door, host, port, why) && describe_socket(door, why) && start_thread(door, why))
        return door;
    listener_free(door);
    return NULL;
}

const char *listener_url(const listener *door)
{
    return door->url;
}

void listener_stop(listener *door)
{
    if (!door)
        return;
    (void)eventfd_write(door->stop_signal, 1); /* the first write to an eventfd cannot fail */
    pthread_join(door->thread, NULL);
    listener_free(door);
}
