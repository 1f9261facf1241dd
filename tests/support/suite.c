#include "support/suite.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    TIMEOUT_SECONDS = 2 * PATIENCE_MS / 1000,
    MESSAGE_SIZE = 3000, /* Check gives up on a message of 4 KiB */
    PAUSE_MS = 2,
};

TCase *suite_add_case(Suite *suite, const char *name)
{
    TCase *test_case = tcase_create(name);

    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    suite_add_tcase(suite, test_case);
    return test_case;
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    _ck_assert_failed(file, line, "Failed", "%s", message);
    abort();
}

void *allocated(void *memory)
{
    require(memory, "out of memory");
    return memory;
}

/* Not the server's clock, which a test may have stopped. */
static int64_t now_ms(void)
{
    struct timespec now;

    require(clock_gettime(CLOCK_MONOTONIC, &now) == 0, "there is no clock");
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t patience_deadline(void)
{
    return now_ms() + PATIENCE_MS;
}

bool patience_pause(int64_t deadline)
{
    sleep_ms(PAUSE_MS);
    return now_ms() < deadline;
}

void sleep_ms(int milliseconds)
{
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000L};

    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

int own_policy(void)
{
    int policy = -1;

    (void)pthread_getschedparam(pthread_self(), &policy, &(struct sched_param){0});
    return policy;
}
