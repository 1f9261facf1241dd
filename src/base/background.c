#include "base/background.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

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

/* A thread may be unable to take back a priority that it has given up, so each has its own. */
bool background_run(void (*work)(void *context), void *context)
{
    errand given = {work, context};
    struct timespec deadline = {0};
    pthread_t thread;

    if (pthread_create(&thread, NULL, run, &given) != 0)
        return false;
    (void)clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    if (pthread_timedjoin_np(thread, NULL, &deadline) != 0) {
        set_policy(thread, SCHED_OTHER);
        pthread_join(thread, NULL);
    }
    return true;
}
