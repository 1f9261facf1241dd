/* A million stored games against 100,000. */
#include "base/clock.h"
#include "bench/contest.h"
#include "store/store.h"

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SMALL = 100000,
    LARGE = 1000000,
    ORIGINALS = 1000, /* divides both */
};

/* Above LARGE, so that neither server evicts and both do the same work. */
static const char *const daemon_args[] = {"--max-games", "2000000", NULL};

static sem_t finished;

static void note_finish(store_request *request)
{
    require(request->result == STORE_OK, "the store answered %d", request->result);
    require(sem_post(&finished) == 0, "cannot signal");
}

static void await(int requests)
{
    while (requests > 0)
        requests -= sem_wait(&finished) == 0;
}

static bool keep_game(void *context, const id *game)
{
    (void)context, (void)game;
    return false;
}

static store *open_store(const char *location)
{
    static const store_listener listener = {.release = keep_game};
    store_options options = {.location = location,
                             .game_ttl_ms = (int64_t)24 * 60 * 60 * 1000,
                             .max_games = 2 * LARGE,
                             .max_bytes = (int64_t)4 << 30};
    failure why;
    store *db = store_open(&options, &listener, &why);

    require(db, "%s", why.text);
    return db;
}

static void load_originals(store *db, const crowd *players, store_load *originals)
{
    for (int i = 0; i < ORIGINALS; i++) {
        id secret;

        require(id_parse(crowd_game_id(players, i), ID_TEXT_LENGTH, &secret), "a bad gameId");
        originals[i] = (store_load){.request.done = note_finish, .game = id_public(&secret)};
        store_queue_load(db, &originals[i]);
    }
    await(ORIGINALS);
}

static void store_copies(store *db, const store_load *originals)
{
    store_commit *copies = allocated(calloc(ORIGINALS, sizeof *copies));

    for (int i = 0; i < ORIGINALS; i++) {
        copies[i] = (store_commit){.request.done = note_finish,
                                   .bytes = originals[i].bytes.data,
                                   .size = originals[i].bytes.size,
                                   .active_ms = clock_now_ms()};
        require(id_generate(&copies[i].game), "no randomness");
        store_queue_commit(db, &copies[i]);
    }
    await(ORIGINALS);
    free(copies);
}

/* Playing a million games would take too long, so the store takes copies of real ones. */
static venue open_with(int games)
{
    store_load *originals = allocated(calloc(ORIGINALS, sizeof *originals));
    venue place = venue_open(daemon_args);

    daemon_terminate(place.daemon);
    store *db = open_store(place.daemon->db);
    load_originals(db, place.players, originals);
    for (int stored = CROWD_PLAYERS; stored < games; stored += ORIGINALS)
        store_copies(db, originals);
    store_close(db);
    for (int i = 0; i < ORIGINALS; i++)
        buffer_free(&originals[i].bytes);
    free(originals);
    daemon_restart(place.daemon);
    return place;
}

/* From a start after kill -9, with the journal full, until a stored game has been read. */
static double time_start(const venue *place)
{
    daemon_kill(place->daemon);

    int64_t start_us = clock_monotonic_us();
    daemon_restart(place->daemon);
    assert_status(
        client_get(place->daemon->client, API "/state?gameId=%s", crowd_game_id(place->players, 0)),
        200);
    return (double)(clock_monotonic_us() - start_us) / 1e6;
}

START_TEST(scale)
{
    require(sem_init(&finished, 0, 0) == 0, "cannot make a semaphore");
    venue large = open_with(LARGE);
    venue small = open_with(SMALL);
    contender results[] = {
        venue_enter(&small, "100,000 games stored", crowd_moves),
        venue_enter(&large, "1,000,000 games stored", crowd_moves),
    };

    contest_run("Stored moves", results, LENGTH_OF(results));
    printf("  start-up with 100,000 games: %.2f s\n", time_start(&small));
    target_at_most("start-up with a million games, s", time_start(&large), 1);
    target_at_most("CPU a move with a million games, times 100,000",
                   results[1].cpu_us / results[0].cpu_us, 1.3);
    venue_close(&small);
    venue_close(&large);
}

Suite *test_suite(void)
{
    return contest_suite(scale);
}
