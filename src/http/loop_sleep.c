#include "http/loop_sleep.h"

enum {
    /*
     * Between turns, while chores remain. A loop that never sleeps keeps its core for milliseconds,
     * and the store's threads wait for it. sched_yield() would let any busy process starve it.
     */
    PAUSE_US = 10,
};

static bool daemon_has_work(const loop *self)
{
    MHD_UNSIGNED_LONG_LONG unused;

    /* It keeps no time-outs, so it names one only for work left over, or for a parked request. */
    return self->daemon_is_busy ||
           (self->parked == 0 && MHD_get_timeout(self->daemon, &unused) == MHD_YES);
}

/* In whole milliseconds, so that what falls due close together takes one turn. */
static int64_t us_until(const loop *self, int64_t due_us)
{
    return due_us > self->now_us ? (due_us - self->now_us + 999) / 1000 * 1000 : 0;
}

static const chore *next_due(const loop *self)
{
    const chore *one = self->chores.first;
    const chore *other = self->holds.first;

    return !one || (other && other->due_us < one->due_us) ? other : one;
}

int64_t loop_sleep_us(loop *self)
{
    if (daemon_has_work(self) || !mailbox_may_sleep(&self->mailbox))
        return 0;

    const chore *next = next_due(self);
    if (next && next->due_us <= loop_chores_due_by(self))
        return PAUSE_US;
    if (self->parked > 0)
        return 1000; /* the daemon may have work with no callback, such as reading a long header */
    if (next && next->due_us < self->sweep_at_us)
        return us_until(self, next->due_us);
    return loop_has_clients(self) ? us_until(self, self->sweep_at_us) : -1;
}
