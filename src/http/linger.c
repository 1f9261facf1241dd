#include "http/linger.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LINGER_US = 5000000,
    READ_SIZE = 32 * 1024,
    READS_AT_ONCE = 8,
};

typedef struct lingerer {
    int socket;
    int64_t deadline_us;
    claim place;
    LIST_LINK(lingerer) siblings;
} lingerer;

static void close_socket(lingering *set, lingerer *done)
{
    /* The daemon may still have its descriptor, which would keep the socket in the set. */
    (void)epoll_ctl(set->epoll, EPOLL_CTL_DEL, done->socket, NULL);
    close(done->socket);
    claim_release(&done->place);
    LIST_REMOVE(&set->sockets, done, siblings);
    set->count--;
    free(done);
}

bool linger_init(lingering *set)
{
    *set = (lingering){.epoll = epoll_create1(EPOLL_CLOEXEC)};
    return set->epoll >= 0;
}

void linger_free(lingering *set)
{
    while (set->sockets.first)
        close_socket(set, set->sockets.first);
    if (set->epoll >= 0)
        close(set->epoll);
}

void linger_add(lingering *set, int socket, claim *place)
{
    lingerer *added = malloc(sizeof *added);
    struct epoll_event watch = {.events = EPOLLIN, .data.ptr = added};

    (void)shutdown(socket, SHUT_WR); /* if the peer has gone, the first read will say so */
    if (!added || epoll_ctl(set->epoll, EPOLL_CTL_ADD, socket, &watch) != 0) {
        free(added);
        close(socket);
        return;
    }
    *added = (lingerer){.socket = socket, .deadline_us = clock_monotonic_us() + LINGER_US};
    LIST_APPEND(&set->sockets, added, siblings);
    set->count++;
    if (place) {
        added->place = *place;
        place->amount = 0;
    } else if (set->count > LINGER_WITHOUT_PLACE) {
        close_socket(set, set->sockets.first);
    }
}

void linger_add_copy(lingering *set, int socket, claim *place)
{
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);

    if (copy >= 0)
        linger_add(set, copy, place);
}

static bool is_still_open(int socket)
{
    char ignored[READ_SIZE];
    ssize_t size = recv(socket, ignored, sizeof ignored, MSG_DONTWAIT);

    return size > 0 || (size < 0 && errno == EAGAIN);
}

void linger_read(lingering *set)
{
    struct epoll_event ready[READS_AT_ONCE];
    int count = epoll_wait(set->epoll, ready, READS_AT_ONCE, 0);

    for (int i = 0; i < count; i++) {
        lingerer *each = ready[i].data.ptr;

        if (!is_still_open(each->socket))
            close_socket(set, each);
    }
}

void linger_sweep(lingering *set)
{
    while (set->sockets.first && set->sockets.first->deadline_us <= clock_monotonic_us())
        close_socket(set, set->sockets.first);
}

bool socket_has_unread(int socket)
{
    int unread;

    return ioctl(socket, SIOCINQ, &unread) == 0 && unread > 0;
}

bool socket_has_backlog(int socket)
{
    int unsent;

    return socket_has_unread(socket) || (ioctl(socket, SIOCOUTQNSD, &unsent) == 0 && unsent > 0);
}
