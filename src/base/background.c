#include "base/background.h"

#include "base/clock.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum {
    SECOND_US = 1000 * 1000,
    WAKE_EVERY_US = 200
};

typedef struct errand {
    void (*work)(void *context);
    void *context;
} errand;

/* Failing costs only latency. */
static void set_policy(pthread_t thread, int policy)
{
    (void)pthread_setschedparam(thread, policy, &(struct sched_param){0});
}

static void *run(void *argument)
{
    const errand *given = argument;

    set_policy(pthread_self(), SCHED_IDLE);
    (void)sched_yield(); /* or it would first use up the slice that it began with */
    given->work(given->context);
    return NULL;
}

/*
 * The kernel sometimes runs an idle thread although others are ready, and then leaves it there for
 * milliseconds. Each waking of this thread makes the kernel choose again.
 */
static bool joins_within_a_second(pthread_t thread)
{
    int64_t deadline_us = clock_wall_us() + SECOND_US;

    for (int64_t wake_us = 0; wake_us < deadline_us;) {
        wake_us = clock_wall_us() + WAKE_EVERY_US;
        struct timespec wake = {.tv_sec = wake_us / SECOND_US,
                                .tv_nsec = (long)(wake_us % SECOND_US * 1000)};

        if (pthread_timedjoin_np(thread, NULL, &wake) == 0)
            return true;
    }
    return false;
}

/* A thread may be unable to take back a priority that it has given up, so each has its own. */
bool background_run(void (*work)(void *context), void *context)
{
    errand given = {work, context};
    pthread_t thread;

    if (pthread_create(&thread, NULL, run, &given) != 0)
        return false;
    if (!joins_within_a_second(thread)) {
        set_policy(thread, SCHED_OTHER);
        pthread_join(thread, NULL);
    }
    return true;
}
