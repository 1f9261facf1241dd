#include "stop_signals.h"

#include "base/log.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    GRACE_MS = 2000
};

enum {
    START_IS_OVER,
    SIGNAL_HAS_COME, /* polled and never read, so the signal stays pending */
    EVENTS,
};

static sigset_t stop_signals(void)
{
    sigset_t set;
    struct sigaction hangup;

    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    /* Linux delivers an ignored signal if it is blocked, which would undo nohup. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&set, SIGHUP);
    return set;
}

void stop_signals_block(void)
{
    sigset_t set = stop_signals();

    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

static void *watch_start(void *argument)
{
    struct pollfd *events = argument;

    if (poll(events, EVENTS, -1) > 0 && poll(&events[START_IS_OVER], 1, GRACE_MS) == 0) {
        log_event(LOG_LEVEL_WARN, "stopping before the database has opened");
        _exit(EXIT_SUCCESS);
    }
    return NULL;
}

void stop_signals_guard(void (*start)(void *context), void *context)
{
    sigset_t set = stop_signals();
    struct pollfd events[EVENTS] = {
        [START_IS_OVER] = {.fd = eventfd(0, EFD_CLOEXEC), .events = POLLIN},
        [SIGNAL_HAS_COME] = {.fd = signalfd(-1, &set, SFD_CLOEXEC), .events = POLLIN},
    };
    pthread_t watcher;

    /* Unwatched, a signal only waits for the start to end. */
    bool is_watched =
        events[START_IS_OVER].fd >= 0 && pthread_create(&watcher, NULL, watch_start, events) == 0;

    start(context);
    if (is_watched) {
        (void)eventfd_write(events[START_IS_OVER].fd, 1); /* the first write cannot fail */
        pthread_join(watcher, NULL);
    }
    for (const struct pollfd *each = events; each < events + EVENTS; each++) {
        if (each->fd >= 0)
            close(each->fd);
    }
}

const char *stop_signals_wait(void)
{
    sigset_t set = stop_signals();
    int received = 0;

    (void)sigwait(&set, &received); /* fails only for a signal that does not exist */
    return strsignal(received);
}
