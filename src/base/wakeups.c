#include "base/wakeups.h"

enum {
    MOST_HELD = 32 /* any more are sent at once */
};

typedef struct wakeup {
    void (*wake)(void *sleeper);
    void *sleeper;
} wakeup;

static _Thread_local bool is_holding;
static _Thread_local wakeup held[MOST_HELD];
static _Thread_local int held_count;

void wakeups_hold(void)
{
    is_holding = true;
}

void wakeups_release(void)
{
    is_holding = false;
    for (const wakeup *each = held; each < held + held_count; each++)
        each->wake(each->sleeper);
    held_count = 0;
}

bool wakeups_send(void (*wake)(void *sleeper), void *sleeper)
{
    for (const wakeup *each = held; each < held + held_count; each++) {
        if (each->wake == wake && each->sleeper == sleeper)
            return false;
    }
    if (is_holding && held_count < MOST_HELD)
        held[held_count++] = (wakeup){wake, sleeper};
    else
        wake(sleeper);
    return true;
}
