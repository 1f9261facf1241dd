/*
 * Preloaded, it moves a program's wall clock on by $CLOCK_SHIFT seconds. It is built with the
 * daemon's compiler, and so works with musl too, for which Debian has no libfaketime.
 */
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* A 32-bit system has a second call, which fills our 64-bit timespec. */
#ifdef SYS_clock_gettime64
#define READ_CLOCK SYS_clock_gettime64
#else
#define READ_CLOCK SYS_clock_gettime
#endif

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved names
int clock_gettime(clockid_t clock, struct timespec *now)
{
    const char *shift = getenv("CLOCK_SHIFT");
    long result = syscall(READ_CLOCK, clock, now);

    if (result == 0 && clock == CLOCK_REALTIME && shift)
        now->tv_sec += strtol(shift, NULL, 10);
    return (int)result;
}
