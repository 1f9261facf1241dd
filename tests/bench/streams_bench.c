/* What idle event streams cost other players, and how soon a move reaches many watchers. */
#include "base/clock.h"
#include "bench/contest.h"
#include "bench/ordinary.h"
#include "http/capacity.h"

#include <stdio.h>

enum {
    IDLE_STREAMS = 5000,
    WATCHERS = 1000,
    WATCHED_MOVES = 20,
};

static void flag(const venue *place, const reply *game)
{
    assert_status(client_post(place->daemon->client, API "/flag", "{'gameId':'%s','row':0,'col':0}",
                              reply_text(game, "gameId")),
                  200);
}

static void await_version(wire *stream, int version)
{
    const reply *event = wire_read_event(stream);

    require(event && reply_int(event, "version") == version, "a stream missed version %d", version);
}

static wire *watch(const venue *place, const reply *game)
{
    wire *stream = client_watch(place->daemon->client, reply_text(game, "watchId"));

    await_version(stream, 0);
    return stream;
}

static void measure_idle_streams(const venue *watched)
{
    static const reply *games[IDLE_STREAMS];
    static wire *streams[IDLE_STREAMS];
    venue unwatched = venue_open(NULL);
    contender results[] = {
        venue_enter(&unwatched, "no streams", crowd_moves),
        venue_enter(watched, "5,000 idle streams", crowd_moves),
    };

    for (int i = 0; i < IDLE_STREAMS; i++) {
        games[i] = start_game(watched->daemon->client, mover.setup);
        streams[i] = watch(watched, games[i]);
    }
    contest_run("Stored moves", results, LENGTH_OF(results));

    /* The figure stands only if every stream is still alive. */
    for (int i = 0; i < IDLE_STREAMS; i++) {
        flag(watched, games[i]);
        await_version(streams[i], 1);
        wire_close(streams[i]);
    }
    target_at_most("CPU a move with 5,000 idle streams, times none",
                   results[1].cpu_us / results[0].cpu_us, 1.2);
    venue_close(&unwatched);
}

/* From sending the move until every watcher has bytes to read. Parsing them comes afterwards. */
static double time_broadcast(const venue *place, const reply *game, wire **streams, int version)
{
    int64_t start_us = clock_monotonic_us();

    flag(place, game);
    for (int i = 0; i < WATCHERS; i++)
        require(wire_has_news(streams[i], PATIENCE_MS), "a watcher heard nothing");
    int64_t end_us = clock_monotonic_us();

    for (int i = 0; i < WATCHERS; i++)
        await_version(streams[i], version);
    return (double)(end_us - start_us) / 1e3;
}

static void measure_broadcast(const venue *place)
{
    static wire *streams[WATCHERS];
    const reply *game = start_game(place->daemon->client, mover.setup);
    double total_ms = 0;
    double worst_ms = 0;

    for (int i = 0; i < WATCHERS; i++)
        streams[i] = watch(place, game);
    for (int version = 1; version <= WATCHED_MOVES; version++) {
        double ms = time_broadcast(place, game, streams, version);

        total_ms += ms;
        worst_ms = ms > worst_ms ? ms : worst_ms;
    }
    for (int i = 0; i < WATCHERS; i++)
        wire_close(streams[i]);

    printf("\nOne move to 1,000 watchers: %.1f ms on average\n", total_ms / WATCHED_MOVES);
    target_at_most("one move to 1,000 watchers, slowest of 20, ms", worst_ms, 100);
}

START_TEST(watching)
{
    require(raise_descriptor_limit() >= 2 * IDLE_STREAMS, "ulimit -Hn is too low");
    venue place = venue_open(NULL);

    measure_idle_streams(&place);
    measure_broadcast(&place);
    venue_close(&place);
}

Suite *test_suite(void)
{
    return contest_suite(watching);
}
