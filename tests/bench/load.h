/* The load generator: keep-alive connections to 127.0.0.1, each with one request in flight. */
#ifndef TESTS_BENCH_LOAD_H
#define TESTS_BENCH_LOAD_H

#include "base/buffer.h"

enum {
    LOAD_CONNECTIONS = 64
};

/* What to send. `lane` is the connection's number. */
typedef struct load_source {
    void *context;
    /* Writes a whole request, or returns false to rest this connection for good. */
    bool (*ask)(void *context, int lane, buffer *request);
    /* Takes the body of its reply, which was a 200. */
    void (*hear)(void *context, int lane, const char *body);
} load_source;

/* Adds up over several runs. */
typedef struct load_tally {
    int64_t requests;
    int64_t reply_bytes;
    double seconds;
    buffer latencies_us; /* an int32_t a request */
} load_tally;

/* Runs for `seconds` or, if that is 0, until the source is done. `tally` may be NULL. */
void load_run(int port, const load_source *source, double seconds, load_tally *tally);

double load_p99_ms(load_tally *tally);

#endif
