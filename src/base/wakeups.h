/*
 * Lets a thread hand another many pieces of work, and wake it once. Woken for the first piece, the
 * other would start on that alone: a transaction for one move, or a turn of a loop for one reply.
 */
#ifndef BASE_WAKEUPS_H
#define BASE_WAKEUPS_H

#include <stdbool.h>

/* This thread's wake-ups wait from the one call until the other, so it must not block between. */
void wakeups_hold(void);
void wakeups_release(void);

/* Calls `wake` now, or else on release. False if that very call is waiting already. */
bool wakeups_send(void (*wake)(void *sleeper), void *sleeper);

#endif
