/* Work that gives way at once to every other thread. A niceness would only give it fewer slices. */
#ifndef BASE_BACKGROUND_H
#define BASE_BACKGROUND_H

#include <stdbool.h>

/*
 * Does the work, and waits for it. So that busy cores cannot starve it, it gets the caller's
 * priority back after a second, if RLIMIT_NICE or CAP_SYS_NICE allows that. False, with nothing
 * done, if no thread can be had.
 */
bool background_run(void (*work)(void *context), void *context);

#endif
