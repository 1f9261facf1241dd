#include "http/hold.h"

#include "base/container.h"

/*
 * To resume any connection, libmicrohttpd looks through all the suspended ones, which takes 0.2 ms
 * for a thousand. So the more there are, the more are resumed together. Their replies still leave
 * one by one.
 */
enum {
    HELD_PER_RESUMED = 20,
    MOST_RESUMED = 50,
    MOST_EARLY_MS = 250,
    /* One that cannot be parked does its work as soon as it is resumed. It counts as this many. */
    WEIGHT_OF_WORK = 10,
};

void hold_request(http_request *request, int64_t delay_us)
{
    loop *owner = request->loop;

    agenda_add(&owner->holds, &request->release, owner->now_us + delay_us);
    MHD_suspend_connection(request->link->handle);
}

void hold_reply(http_request *request, int64_t delay_us)
{
    request->waiting = WAITING_SUSPENDED;
    request->reply.was_held = true;
    hold_request(request, delay_us);
}

/* The daemon would read on, if the request has a body that has not all come. */
static bool can_be_parked(const http_request *request)
{
    return request->reply.was_held && !request->link->was_refused_early;
}

bool hold_remains(const http_request *request)
{
    const loop *owner = request->loop;

    return request->release.due_us > owner->now_us && !owner->is_stopping && can_be_parked(request);
}

void holds_resume(loop *owner, int64_t by_us)
{
    int64_t soon_us = loop_deadline(owner, MOST_EARLY_MS);
    int share = 1 + owner->holds.count / HELD_PER_RESUMED;

    for (int count = 0; count < share && count < MOST_RESUMED;) {
        chore *next = agenda_take(&owner->holds, by_us);

        if (!next)
            return;

        const http_request *request = CONTAINER_OF(next, http_request, release);
        MHD_resume_connection(request->link->handle);
        count += can_be_parked(request) ? 1 : WEIGHT_OF_WORK;
        by_us = by_us > soon_us ? by_us : soon_us;
    }
}
