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
    /* One refused before its body leaves at once and is closed, so it counts as this many. */
    WEIGHT_OF_CLOSING = 10,
};

void hold_reply(http_request *request, int64_t delay_us)
{
    loop *owner = request->loop;

    request->waiting = WAITING_SUSPENDED;
    agenda_add(&owner->holds, &request->release, owner->now_us + delay_us);
    MHD_suspend_connection(request->link->handle);
}

bool hold_was_made(const http_request *request)
{
    return request->release.due_us != 0;
}

bool hold_remains(const http_request *request)
{
    const loop *owner = request->loop;

    /* One refused before its body cannot be parked, because the daemon would read on. */
    return request->release.due_us > owner->now_us && !owner->is_stopping &&
           !request->link->was_refused_early;
}

void holds_resume(loop *owner, int64_t by_us)
{
    int64_t soon_us = loop_deadline(owner, MOST_EARLY_MS);
    int share = 1 + owner->holds.count / HELD_PER_RESUMED;

    for (int count = 0; count < share && count < MOST_RESUMED;) {
        chore *next = agenda_take(&owner->holds, by_us);

        if (!next)
            return;

        const connection *link = CONTAINER_OF(next, http_request, release)->link;
        MHD_resume_connection(link->handle);
        count += link->was_refused_early ? WEIGHT_OF_CLOSING : 1;
        by_us = by_us > soon_us ? by_us : soon_us;
    }
}
