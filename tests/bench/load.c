/* It must outrun nginx, so it parses no more than the status and the length. */
#include "bench/load.h"

#include "base/clock.h"
#include "support/suite.h"
#include "support/wire.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    REPLY_ROOM = 4096
};

struct lane {
    wire *connection;
    int64_t sent_us;
    size_t size;
    char reply[REPLY_ROOM];
};

struct load {
    const load_source *source;
    load_tally *tally;
    int64_t deadline_us;
    int in_flight;
    buffer request;
    struct lane lanes[LOAD_CONNECTIONS];
};

static void send_next(struct load *load, int number, int64_t now_us)
{
    struct lane *lane = &load->lanes[number];

    load->request.size = 0;
    if (now_us >= load->deadline_us ||
        !load->source->ask(load->source->context, number, &load->request))
        return;
    require(!load->request.failed, "out of memory");
    lane->size = 0;
    lane->sent_us = now_us;
    require(wire_send(lane->connection, load->request.data, load->request.size),
            "the server closed a connection");
    load->in_flight++;
}

/* Reads what has arrived. Returns the body once the reply is whole, and until then NULL. */
static const char *receive(struct lane *lane)
{
    static const char length_header[] = "ength: "; /* in either letter case of Content-Length */
    ssize_t got = recv(lane->connection->socket, lane->reply + lane->size,
                       sizeof lane->reply - 1 - lane->size, 0);

    require(got > 0, "the server closed a connection, or its reply is too long");
    lane->size += (size_t)got;
    lane->reply[lane->size] = '\0';

    const char *head_end = strstr(lane->reply, "\r\n\r\n");
    if (!head_end)
        return NULL;
    const char *body = head_end + strlen("\r\n\r\n");
    const char *length = strstr(lane->reply, length_header);
    require(length && strncmp(lane->reply, "HTTP/1.1 200", strlen("HTTP/1.1 200")) == 0,
            "the reply was %s", lane->reply);
    size_t expected = strtoul(length + strlen(length_header), NULL, 10);
    return lane->reply + lane->size >= body + expected ? body : NULL;
}

static void serve_lane(struct load *load, int number)
{
    struct lane *lane = &load->lanes[number];
    const char *body = receive(lane);

    if (!body)
        return;

    int64_t now_us = clock_monotonic_us();
    if (load->tally) {
        int32_t latency_us = (int32_t)(now_us - lane->sent_us);

        load->tally->requests++;
        load->tally->reply_bytes += (int64_t)lane->size;
        buffer_add(&load->tally->latencies_us, &latency_us, sizeof latency_us);
    }
    load->in_flight--;
    load->source->hear(load->source->context, number, body);
    send_next(load, number, now_us);
}

static int connect_lanes(struct load *load, int port)
{
    int poller = epoll_create1(EPOLL_CLOEXEC);

    for (int i = 0; i < LOAD_CONNECTIONS; i++) {
        struct epoll_event readable = {.events = EPOLLIN, .data.u32 = (uint32_t)i};

        load->lanes[i].connection = wire_open(port);
        require(epoll_ctl(poller, EPOLL_CTL_ADD, load->lanes[i].connection->socket, &readable) == 0,
                "cannot poll: %s", strerror(errno));
    }
    return poller;
}

void load_run(int port, const load_source *source, double seconds, load_tally *tally)
{
    struct load *load = allocated(calloc(1, sizeof *load));
    int poller = connect_lanes(load, port);
    int64_t start_us = clock_monotonic_us();

    load->source = source;
    load->tally = tally;
    load->deadline_us = seconds > 0 ? start_us + (int64_t)(seconds * 1e6) : INT64_MAX;
    for (int i = 0; i < LOAD_CONNECTIONS; i++)
        send_next(load, i, clock_monotonic_us());
    while (load->in_flight > 0) {
        struct epoll_event ready[LOAD_CONNECTIONS];
        int count = epoll_wait(poller, ready, LOAD_CONNECTIONS, PATIENCE_MS);

        require(count > 0 || (count < 0 && errno == EINTR), "the server has stopped answering");
        for (int i = 0; i < count; i++)
            serve_lane(load, (int)ready[i].data.u32);
    }
    if (tally)
        tally->seconds += (double)(clock_monotonic_us() - start_us) / 1e6;

    for (int i = 0; i < LOAD_CONNECTIONS; i++)
        wire_close(load->lanes[i].connection);
    (void)close(poller);
    buffer_free(&load->request);
    free(load);
}

static int compare_latencies(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

double load_p99_ms(load_tally *tally)
{
    int32_t *latencies_us = (int32_t *)tally->latencies_us.data;

    require(tally->requests > 0 && !tally->latencies_us.failed, "there are no latencies");
    qsort(latencies_us, (size_t)tally->requests, sizeof *latencies_us, compare_latencies);
    int32_t p99_us = latencies_us[tally->requests * 99 / 100];
    return p99_us / 1e3;
}
