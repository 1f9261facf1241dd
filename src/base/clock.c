#include "base/clock.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

_Static_assert(sizeof(time_t) == 8, "dates need a 64-bit time_t: glibc 2.34 or musl 1.2 has one");

static _Atomic int64_t anchor_offset_ms;

static int64_t read_us(clockid_t clock)
{
    struct timespec now = {0};

    (void)clock_gettime(clock, &now); /* fails only for a clock that does not exist */
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_monotonic_us(void)
{
    /* Unlike CLOCK_MONOTONIC it counts time asleep, so closing a laptop sets no record. */
    return read_us(CLOCK_BOOTTIME);
}

int64_t clock_thread_cpu_us(void)
{
    return read_us(CLOCK_THREAD_CPUTIME_ID);
}

int64_t clock_wall_us(void)
{
    return read_us(CLOCK_REALTIME);
}

int64_t clock_wall_ms(void)
{
    return clock_wall_us() / 1000;
}

void clock_anchor(int64_t wall_ms)
{
    anchor_offset_ms = wall_ms - clock_monotonic_us() / 1000;
}

int64_t clock_now_ms(void)
{
    return anchor_offset_ms + clock_monotonic_us() / 1000;
}

void clock_format(int64_t wall_ms, char text[CLOCK_TEXT_SIZE])
{
    time_t seconds = wall_ms / 1000;
    struct tm parts = {0};

    (void)gmtime_r(&seconds, &parts); /* fails only for a year beyond an int */
    size_t length = strftime(text, CLOCK_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", &parts);
    (void)snprintf(text + length, CLOCK_TEXT_SIZE - length, ".%03dZ", (int)(wall_ms % 1000));
}
