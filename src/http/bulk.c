#include "http/bulk.h"

#include "base/container.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    PART_BYTES = 256 * 1024, /* sent in about 60 µs, and freed in 20. A multiple of any page */
    BYTES_A_SECOND = 125 * 1000 * 1000, /* a gigabit */
};

/*
 * The kernel takes little more than it has sent (see listener.c), so the loop sleeps between parts.
 * The connection keeps the pace, which small replies never feel. Failing costs only latency.
 */
void bulk_pace(int socket, size_t size)
{
    const int pace = BYTES_A_SECOND;

    if (size > PART_BYTES)
        (void)setsockopt(socket, SOL_SOCKET, SO_MAX_PACING_RATE, &pace, sizeof pace);
}

typedef struct discard {
    chore turn;
    loop *loop;
    buffer body;
    size_t released; /* the offset of the first whole page that is still in memory */
} discard;

/* What takes the time in free() is giving pages back to the kernel, so that is done first. */
static void release_part(chore *turn)
{
    discard *rest = CONTAINER_OF(turn, discard, turn);

    if (rest->released + PART_BYTES <= rest->body.size &&
        madvise(rest->body.data + rest->released, PART_BYTES, MADV_DONTNEED) == 0) {
        rest->released += PART_BYTES;
        agenda_add(&rest->loop->chores, turn, rest->loop->now_us);
    } else {
        buffer_free(&rest->body);
        free(rest);
    }
}

void bulk_discard(loop *owner, buffer *body)
{
    discard *added = body->size > PART_BYTES ? malloc(sizeof *added) : NULL;

    if (!added)
        return;
    *added = (discard){
        .turn.run = release_part,
        .loop = owner,
        .body = *body,
        .released = -(uintptr_t)body->data % (uintptr_t)getpagesize(),
    };
    *body = (buffer){0};
    agenda_add(&owner->chores, &added->turn, owner->now_us);
}
