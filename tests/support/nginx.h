/* Real nginx with the configuration in docker/nginx, changed only in its addresses and paths. */
#ifndef TESTS_SUPPORT_NGINX_H
#define TESTS_SUPPORT_NGINX_H

#include "support/client.h"
#include "support/process.h"

typedef struct nginx_options {
    const char *site; /* a name in docker/nginx/sites; by default "root" */
    bool tls;
    int upstream_port;
    int second_upstream_port; /* if given, the two are replicas */
} nginx_options;

typedef struct test_nginx {
    process *process; /* its output is the access log, and its errors the error log */
    client *client;
    int port, tls_port;
    char folder[SCRATCH_PATH_SIZE]; /* the certificate is minesweeperd-tls/fullchain.pem in it */
} test_nginx;

/* Returns once it is listening. The test must be running at the top of the source tree. */
test_nginx *nginx_start(const nginx_options *options);
void nginx_stop(test_nginx *proxy);

#endif
