/* The servers that the daemon is compared with. The working folder must be the top of the tree. */
#ifndef TESTS_BENCH_PEERS_H
#define TESTS_BENCH_PEERS_H

#include "bench/contest.h"

typedef struct peer {
    process *process;
    int port;
    crowd *players;
} peer;

/* nginx, answering every request with `body`, which holds no quote or dollar sign. */
peer peer_open_nginx(const char *body);
peer peer_open_fastify(void);
void peer_close(const peer *server);

#endif
