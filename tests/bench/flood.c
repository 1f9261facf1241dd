#include "bench/flood.h"

#include "base/clock.h"
#include "base/span.h"
#include "support/suite.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

/* With this header a client on loopback has a rate and shares, as any other does. */
#define FORWARDED "X-Forwarded-For: 192.0.2.1"
#define OWN_ADDRESS "127.0.0.2"

enum {
    MAX_CALLERS = 4000,
    PIPELINE_BYTES = 8192,   /* of requests, in each write */
    SEND_BUFFER = 32 * 1024, /* a real client's unsent bytes would not fill the server's kernel */
    PADDING = 8000,
    READ_SIZE = 256 * 1024,
    EVENTS_AT_ONCE = 64,
    STOP_WITHIN_MS = 50,
};

typedef struct caller {
    wire *connection;
    flood_manner manner;
    buffer requests;
    size_t sent;
} caller;

struct flood {
    int port;
    int poller;
    int64_t deadline_us;
    pthread_t thread;
    atomic_bool must_stop;
    _Atomic int64_t bytes_received;
    char received[READ_SIZE];
    int count;
    caller callers[MAX_CALLERS];
};

flood *flood_create(int port, double longest_seconds)
{
    flood *heavy = allocated(calloc(1, sizeof *heavy));

    heavy->port = port;
    heavy->poller = epoll_create1(EPOLL_CLOEXEC);
    heavy->deadline_us = clock_monotonic_us() + (int64_t)(longest_seconds * 1e6);
    return heavy;
}

static void add_chunk(caller *to, char byte)
{
    int digits = to->manner == FLOOD_PADDED ? PADDING : 1;

    buffer_add_format(&to->requests, "%0*d\r\n%c\r\n", digits, 1, byte);
}

static void add_request(caller *to, const char *target, const char *body)
{
    buffer *out = &to->requests;

    buffer_add_format(out, "%s %s HTTP/1.1\r\nHost: a\r\n" FORWARDED "\r\n", body ? "POST" : "GET",
                      target);
    if (body && (to->manner == FLOOD_CHUNKED || to->manner == FLOOD_PADDED)) {
        buffer_add_text(out, "Transfer-Encoding: chunked\r\n\r\n");
        for (const char *at = body; *at; at++)
            add_chunk(to, *at);
        buffer_add_text(out, "0\r\n\r\n");
    } else {
        buffer_add_format(out, "Content-Length: %zu\r\n\r\n%s", body ? strlen(body) : 0,
                          body ? body : "");
    }
    require(!out->failed, "out of memory");
}

void flood_add(flood *heavy, int connections, flood_manner manner, const char *target,
               const char *body)
{
    require(heavy->count + connections <= MAX_CALLERS, "too many connections");
    for (int i = 0; i < connections; i++) {
        caller *added = &heavy->callers[heavy->count++];

        added->manner = manner;
        do {
            add_request(added, target, body);
        } while (manner != FLOOD_IN_TURN && added->requests.size < PIPELINE_BYTES);
    }
}

/* If the server has closed the connection, the next poll says so. */
static void ask(const caller *each)
{
    (void)wire_send(each->connection, each->requests.data, each->requests.size);
}

static void dial(flood *heavy, caller *each)
{
    static const uint32_t events[] = {
        [FLOOD_IN_TURN] = EPOLLIN,           [FLOOD_PIPELINED] = EPOLLIN | EPOLLOUT,
        [FLOOD_UNREAD] = EPOLLOUT,           [FLOOD_CHUNKED] = EPOLLIN | EPOLLOUT,
        [FLOOD_PADDED] = EPOLLIN | EPOLLOUT,
    };
    struct epoll_event wanted = {.events = events[each->manner], .data.ptr = each};

    wire_close(each->connection);
    each->connection = wire_try_open("127.0.0.1", heavy->port, OWN_ADDRESS);
    require(each->connection, "cannot connect to port %d", heavy->port);
    each->sent = 0;
    require(setsockopt(each->connection->socket, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER},
                       sizeof(int)) == 0,
            "cannot set a buffer: %s", strerror(errno));
    require(epoll_ctl(heavy->poller, EPOLL_CTL_ADD, each->connection->socket, &wanted) == 0,
            "cannot poll: %s", strerror(errno));
    if (each->manner == FLOOD_IN_TURN)
        ask(each);
}

/* These two return false once the connection has ended. */
static bool keep_sending(caller *each)
{
    ssize_t size = send(each->connection->socket, each->requests.data + each->sent,
                        each->requests.size - each->sent, MSG_NOSIGNAL | MSG_DONTWAIT);

    if (size > 0)
        each->sent = (each->sent + (size_t)size) % each->requests.size;
    return size > 0 || errno == EAGAIN;
}

static bool keep_reading(flood *heavy, const caller *each)
{
    ssize_t size = recv(each->connection->socket, heavy->received, READ_SIZE - 1, 0);

    if (size <= 0)
        return false;
    heavy->bytes_received += size;
    heavy->received[size] = '\0';
    if (each->manner == FLOOD_IN_TURN &&
        span_skip(&(span){heavy->received, (size_t)size}, "HTTP/") &&
        !strstr(heavy->received, "text/event-stream"))
        ask(each);
    return true;
}

static void *run(void *context)
{
    flood *heavy = context;

    require(pthread_setschedparam(pthread_self(), SCHED_IDLE, &(struct sched_param){0}) == 0,
            "cannot lower the priority");
    for (int i = 0; i < heavy->count; i++) {
        if (!heavy->callers[i].connection)
            dial(heavy, &heavy->callers[i]);
    }
    while (!heavy->must_stop) {
        struct epoll_event ready[EVENTS_AT_ONCE];
        int count = epoll_wait(heavy->poller, ready, EVENTS_AT_ONCE, STOP_WITHIN_MS);

        require(clock_monotonic_us() < heavy->deadline_us, "the heavy client's time is up");
        for (int i = 0; i < count; i++) {
            caller *each = ready[i].data.ptr;
            uint32_t events = ready[i].events;

            if ((events & (EPOLLERR | EPOLLHUP)) ||
                ((events & EPOLLIN) && !keep_reading(heavy, each)) ||
                ((events & EPOLLOUT) && !keep_sending(each)))
                dial(heavy, each);
        }
    }
    return NULL;
}

void flood_start(flood *heavy)
{
    require(pthread_create(&heavy->thread, NULL, run, heavy) == 0, "no thread");
}

int64_t flood_bytes_received(const flood *heavy)
{
    return heavy->bytes_received;
}

void flood_pause(flood *heavy)
{
    heavy->must_stop = true;
    pthread_join(heavy->thread, NULL);
    heavy->must_stop = false;
}

void flood_stop(flood *heavy)
{
    flood_pause(heavy);
    for (int i = 0; i < heavy->count; i++) {
        wire_close(heavy->callers[i].connection);
        buffer_free(&heavy->callers[i].requests);
    }
    (void)close(heavy->poller);
    free(heavy);
}
