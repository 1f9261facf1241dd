#include "http/capacity.h"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS = 50000,
    MAX_CONNECTIONS_OF_CLIENT = 4000,
    MAX_STREAMS_OF_CLIENT = 2000,
    MEBIBYTE = 1024 * 1024,
    DESCRIPTORS_FOR_OTHERS = 64,   /* the store, the log, the listener */
    DESCRIPTORS_OF_LOOP = 12,      /* its epoll sets and bells, with some to spare */
    DESCRIPTOR_TABLE_SIZE = 65536, /* holds all of these, in 0.5 MiB of the kernel's memory */
};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* A share is at most a quarter, so that it takes several clients to shut the others out. */
static allowance divide(int64_t total, int64_t max_share)
{
    return (allowance){.total = total, .share = least(max_share, (total + 3) / 4)};
}

http_limits http_limits_for(int64_t descriptors, int threads)
{
    int64_t reserve = DESCRIPTORS_FOR_OTHERS + (int64_t)threads * DESCRIPTORS_OF_LOOP;
    int64_t connections = least(MAX_CONNECTIONS, descriptors - least(reserve, descriptors * 3 / 4));

    return (http_limits){
        .connections = divide(connections, MAX_CONNECTIONS_OF_CLIENT),
        .streams = divide(connections * 2 / 3, MAX_STREAMS_OF_CLIENT),
        .memory = {.total = (int64_t)512 * MEBIBYTE, .share = (int64_t)32 * MEBIBYTE},
        /* The share holds an event of the largest board for each of a client's streams. */
        .unsent_events = {.total = (int64_t)512 * MEBIBYTE, .share = (int64_t)160 * MEBIBYTE},
        .registrations = 3000,
        .free_replies = 200,
        .request_ms = 30000,
        .idle_ms = 75000, /* beyond the minute for which proxies keep a connection for reuse */
        .stall_ms = 30000,
        .heartbeat_ms = 15000,
        .last_call_ms = 250,
        .shutdown_ms = 5000,
        .sweep_ms = 500,
        .parking_ms = 10,
        .favor_loopback = true,
    };
}

int64_t raise_descriptor_limit(void)
{
    struct rlimit limit = {0};

    (void)getrlimit(RLIMIT_NOFILE, &limit); /* fails only for a resource that does not exist */
    struct rlimit raised = {.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return limit.rlim_cur < INT32_MAX ? (int64_t)limit.rlim_cur : INT32_MAX;
}

/* If any of this fails, the table still grows when it has to. */
void http_grow_descriptor_table(void)
{
    int last = (int)least(DESCRIPTOR_TABLE_SIZE, raise_descriptor_limit()) - 1;
    int any = eventfd(0, EFD_CLOEXEC);

    if (any < 0)
        return;

    int highest = fcntl(any, F_DUPFD_CLOEXEC, last);
    if (highest >= 0)
        close(highest);
    close(any);
}
