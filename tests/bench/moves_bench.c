/* A stored move and a state read, beside nginx and Fastify. */
#include "bench/peers.h"

enum {
    NGINX,
    DAEMON,
    FASTIFY,
    UNCACHED,
    CONTENDERS,
};

/* The state of a game halfway through, for nginx to repeat. */
static const char *typical_reply(const venue *place)
{
    for (int player = 0; player < CROWD_PLAYERS; player++) {
        const reply *state = client_get(place->daemon->client, API "/state?gameId=%s",
                                        crowd_game_id(place->players, player));

        if (reply_int(state, "progress") == 50)
            return state->body;
    }
    fail_at(__FILE__, __LINE__, "no game is halfway through");
}

static contender enter_peer(const peer *server, const char *name, load_source (*load)(crowd *))
{
    return (contender){.name = name,
                       .pid = server->process->pid,
                       .port = server->port,
                       .load = load(server->players)};
}

static void compare(const char *title, load_source (*load)(crowd *), contender results[CONTENDERS])
{
    venue cached = venue_open(NULL);
    venue uncached = venue_open(LIST("--cache-mb", "0"));
    peer nginx = peer_open_nginx(typical_reply(&cached));
    peer fastify = peer_open_fastify();

    results[NGINX] = enter_peer(&nginx, "nginx, fixed reply", load);
    results[DAEMON] = venue_enter(&cached, "minesweeperd", load);
    results[FASTIFY] = enter_peer(&fastify, "Fastify, better-sqlite3", load);
    results[UNCACHED] = venue_enter(&uncached, "minesweeperd --cache-mb 0", load);
    contest_run(title, results, CONTENDERS);

    peer_close(&fastify);
    peer_close(&nginx);
    venue_close(&uncached);
    venue_close(&cached);
}

START_TEST(moves_and_reads)
{
    contender moves[CONTENDERS];
    contender reads[CONTENDERS];

    compare("Stored moves", crowd_moves, moves);
    target_at_least("stored moves a CPU second, times nginx",
                    moves[NGINX].cpu_us / moves[DAEMON].cpu_us, 0.6);
    target_at_least("stored moves a CPU second, times Fastify",
                    moves[FASTIFY].cpu_us / moves[DAEMON].cpu_us, 1.8);
    target_at_most("p99 of a stored move, ms", moves[DAEMON].p99_ms, 20);

    compare("State reads", crowd_reads, reads);
    target_at_least("state reads a CPU second, times nginx",
                    reads[NGINX].cpu_us / reads[DAEMON].cpu_us, 0.85);
}

Suite *test_suite(void)
{
    return contest_suite(moves_and_reads);
}
