#include "support/stopped_clock.h"

#include <stdatomic.h>
#include <stdint.h>

static _Atomic int64_t passed_us;
static _Thread_local int64_t worked_us;

void stopped_clock_pass_ms(int milliseconds)
{
    passed_us += (int64_t)milliseconds * 1000;
}

void stopped_clock_work_ms(int milliseconds)
{
    worked_us += (int64_t)milliseconds * 1000;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
int64_t __wrap_clock_monotonic_us(void);
int64_t __wrap_clock_thread_cpu_us(void);

int64_t __wrap_clock_monotonic_us(void)
{
    return passed_us;
}

int64_t __wrap_clock_thread_cpu_us(void)
{
    return worked_us;
}
// NOLINTEND(bugprone-reserved-identifier)
