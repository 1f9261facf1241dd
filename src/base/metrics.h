/* Counters and histograms that any thread may update, and the Prometheus text for them. */
#ifndef BASE_METRICS_H
#define BASE_METRICS_H

#include "base/buffer.h"

#include <stdatomic.h>

enum {
    HISTOGRAM_BUCKETS = 10
};

typedef _Atomic uint64_t counter;

/* The buckets of a kind of histogram, in the whole units that are observed. */
typedef struct histogram_scale {
    uint64_t bounds[HISTOGRAM_BUCKETS]; /* ascending, inclusive */
    double unit;                        /* one observed unit, in the unit that is published */
} histogram_scale;

typedef struct histogram {
    counter counts[HISTOGRAM_BUCKETS + 1];
    counter sum;
} histogram;

/* Observes microseconds, publishes seconds. */
extern const histogram_scale histogram_latency;

static inline void counter_add(counter *total, uint64_t amount)
{
    atomic_fetch_add_explicit(total, amount, memory_order_relaxed);
}

void histogram_observe(histogram *into, const histogram_scale *scale, uint64_t value);

/*
 * A family is declared once, then given its samples. `name` comes without the "minesweeper_"
 * prefix; `labels` is NULL or such as `route="/dig"`, and never holds users' text.
 */
void metrics_declare(buffer *out, const char *name, const char *type, const char *help);
void metrics_add_sample(buffer *out, const char *name, const char *labels, uint64_t value);
void metrics_add_histogram(buffer *out, const char *name, const char *labels,
                           const histogram *values, const histogram_scale *scale);

/* A whole family of one sample. */
void metrics_add_counter(buffer *out, const char *name, const char *help, uint64_t value);
void metrics_add_gauge(buffer *out, const char *name, const char *help, uint64_t value);

#endif
