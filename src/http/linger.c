#include "http/linger.h"

#include "base/clock.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LINGER_US = 5000000,
    READ_SIZE = 32 * 1024,
};

static void close_entry(lingering *set, size_t index)
{
    close(set->entries[index].socket);
    set->count--;
    memmove(set->entries + index, set->entries + index + 1,
            (set->count - index) * sizeof set->entries[0]);
}

void linger_add(lingering *set, int socket)
{
    (void)shutdown(socket, SHUT_WR); /* if the peer has gone, the first read will say so */
    if (set->count == LINGER_CAPACITY)
        close_entry(set, 0);
    set->entries[set->count++] = (struct lingerer){socket, clock_monotonic_us() + LINGER_US};
}

size_t linger_watch(const lingering *set, struct pollfd watched[LINGER_CAPACITY])
{
    for (size_t i = 0; i < set->count; i++)
        watched[i] = (struct pollfd){.fd = set->entries[i].socket, .events = POLLIN};
    return set->count;
}

static bool is_still_open(int socket)
{
    char ignored[READ_SIZE];
    ssize_t size = recv(socket, ignored, sizeof ignored, MSG_DONTWAIT);

    return size > 0 || (size < 0 && errno == EAGAIN);
}

void linger_run(lingering *set)
{
    for (size_t i = set->count; i-- > 0;) {
        const struct lingerer *entry = &set->entries[i];

        if (!is_still_open(entry->socket) || clock_monotonic_us() >= entry->deadline_us)
            close_entry(set, i);
    }
}

void linger_close_all(lingering *set)
{
    while (set->count > 0)
        close_entry(set, set->count - 1);
}
