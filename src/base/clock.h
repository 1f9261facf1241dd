/* The server's clock: monotonic, and anchored once to a wall clock. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

enum {
    CLOCK_TEXT_SIZE = 32,
    /* Replicas' clocks differ a little. More than this is a step, which could set a record. */
    CLOCK_TOLERANCE_MS = 1000,
};

/* Microseconds from an arbitrary point, for intervals and deadlines. */
int64_t clock_monotonic_us(void);

/* Microseconds of CPU that the calling thread has used. */
int64_t clock_thread_cpu_us(void);

/* The system's time, which may step, in microseconds or milliseconds since 1970. */
int64_t clock_wall_us(void);
int64_t clock_wall_ms(void);

/* Declares that it is now `wall_ms`. Called at start, before any game is timed. */
void clock_anchor(int64_t wall_ms);

/* Milliseconds since 1970, counted from the anchor. Never steps. */
int64_t clock_now_ms(void);

/* Writes milliseconds since 1970 as RFC 3339 text in UTC. */
void clock_format(int64_t wall_ms, char text[CLOCK_TEXT_SIZE]);

#endif
