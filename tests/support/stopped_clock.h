/*
 * Time that passes only when a test says so, however busy the machine is. tests/unit/wrappers.mk
 * names the programs that use it.
 */
#ifndef TESTS_SUPPORT_STOPPED_CLOCK_H
#define TESTS_SUPPORT_STOPPED_CLOCK_H

/* Moves clock_monotonic_us() on. */
void stopped_clock_pass_ms(int milliseconds);

/* Moves clock_thread_cpu_us() on, for the calling thread. */
void stopped_clock_work_ms(int milliseconds);

#endif
