/* They share the server's cores, so an event is parsed once, and only after the race. */
#include "bench/spectators.h"

#include "base/clock.h"
#include "bench/load.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#define EVENT_END "}\n\n"

enum {
    MOST_EVENTS = 4096,
    MOST_RACERS = 100,
    READ_SIZE = 64 * 1024,
    QUIET_MS =
        2000, /* after the last move, so long without an event means that no more will come */
    SENDING_TIME_SIZE = sizeof ",\"now\":\"2026-12-25T00:00:00.000Z\"" EVENT_END - 1,
};

typedef struct arrival {
    int event;
    int64_t at_us;
} arrival;

typedef struct spectator {
    wire *connection;
    buffer arrivals;
} spectator;

struct spectators {
    pthread_t thread;
    int epoll;
    atomic_bool has_race_ended;
    int event_count;
    buffer events[MOST_EVENTS]; /* those that differ, each without the time of its sending */
    int count;
    spectator each[];
};

static int find_event(spectators *all, const char *text, size_t size)
{
    for (int i = all->event_count - 1; i >= 0; i--) {
        if (all->events[i].size == size && memcmp(all->events[i].data, text, size) == 0)
            return i;
    }
    require(all->event_count < MOST_EVENTS, "too many events");
    buffer_add(&all->events[all->event_count], text, size);
    return all->event_count++;
}

static void take_events(spectators *all, spectator *reader)
{
    buffer *received = &reader->connection->received;

    require(buffer_reserve(received, READ_SIZE), "out of memory");
    ssize_t size = recv(reader->connection->socket, received->data + received->size, READ_SIZE, 0);
    require(size > 0, "a stream has ended");
    received->size += (size_t)size;

    for (const char *end; (end = memchr(received->data, '\n', received->size));) {
        size_t line = (size_t)(end - received->data) + 1;

        if (line > SENDING_TIME_SIZE) { /* only data is so long */
            arrival came = {find_event(all, received->data, line + 1 - SENDING_TIME_SIZE),
                            clock_monotonic_us()};

            buffer_add(&reader->arrivals, &came, sizeof came);
        }
        received->size -= line;
        memmove(received->data, end + 1, received->size);
    }
}

static void *listen_to_all(void *argument)
{
    spectators *all = argument;
    struct epoll_event ready[64];

    for (;;) {
        bool had_ended = all->has_race_ended;
        int count = epoll_wait(all->epoll, ready, LENGTH_OF(ready), QUIET_MS);

        if (count == 0 && had_ended)
            return NULL;
        for (int i = 0; i < count; i++)
            take_events(all, ready[i].data.ptr);
    }
}

spectators *spectators_gather(test_daemon *const replicas[2], int count, const test_challenge *race)
{
    spectators *all = allocated(calloc(1, sizeof *all + (size_t)count * sizeof(spectator)));

    all->count = count;
    all->epoll = epoll_create1(EPOLL_CLOEXEC);
    require(pthread_create(&all->thread, NULL, listen_to_all, all) == 0, "no thread");
    for (int i = 0; i < count; i++) {
        wire *connection = all->each[i].connection = challenge_follow(replicas[i % 2]->port, race);

        require(!connection->is_chunked, "the stream is chunked");
        require(epoll_ctl(all->epoll, EPOLL_CTL_ADD, connection->socket,
                          &(struct epoll_event){.events = EPOLLIN, .data.ptr = &all->each[i]}) == 0,
                "cannot watch a socket");
    }
    return all;
}

static void read_progress(buffer *event, int progress[MOST_RACERS])
{
    buffer_add_char(event, '}');

    json_t *race = allocated(json_loads(buffer_text(event) + strlen("data: "), 0, NULL));
    const json_t *rows = json_object_get(race, "standings");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *name = json_string_value(json_object_get(row, "name"));

        progress[strtol(name + strlen("Racer "), NULL, 10)] =
            (int)json_integer_value(json_object_get(row, "progress"));
    }
    json_decref(race);
    buffer_free(event);
}

double spectators_p99_ms(spectators *all, int racers, int last_progress, move_timer *sent_us)
{
    static int progress[MOST_EVENTS][MOST_RACERS];
    load_tally tally = {0};

    all->has_race_ended = true;
    pthread_join(all->thread, NULL);
    for (int i = 0; i < all->event_count; i++)
        read_progress(&all->events[i], progress[i]);

    for (spectator *reader = all->each; reader < all->each + all->count; reader++) {
        const arrival *came = (const arrival *)(void *)reader->arrivals.data;

        for (int racer = 0, seen = 0; racer < racers; racer++, seen = 0) {
            for (size_t i = 0; i < reader->arrivals.size / sizeof *came; i++) {
                while (seen < progress[came[i].event][racer]) {
                    int64_t moved_us = sent_us(racer, ++seen);

                    if (moved_us > 0)
                        buffer_add(&tally.latencies_us,
                                   &(int32_t){(int32_t)(came[i].at_us - moved_us)},
                                   sizeof(int32_t));
                }
            }
            require(seen == last_progress, "a spectator missed the last move of racer %d", racer);
        }
        buffer_free(&reader->arrivals);
        wire_close(reader->connection);
    }

    tally.requests = (int64_t)(tally.latencies_us.size / sizeof(int32_t));
    double p99_ms = load_p99_ms(&tally);
    buffer_free(&tally.latencies_us);
    (void)close(all->epoll);
    free(all);
    return p99_ms;
}
