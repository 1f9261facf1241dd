#include "base/metrics.h"

#include <inttypes.h>

#define PREFIX "minesweeper_"

const histogram_scale histogram_latency = {
    .bounds = {100, 250, 1000, 2500, 10000, 25000, 100000, 250000, 1000000, 5000000},
    .unit = 1e-6,
};

void histogram_observe(histogram *into, const histogram_scale *scale, uint64_t value)
{
    size_t bucket = 0;

    while (bucket < HISTOGRAM_BUCKETS && value > scale->bounds[bucket])
        bucket++;
    counter_add(&into->counts[bucket], 1);
    counter_add(&into->sum, value);
}

void metrics_declare(buffer *out, const char *name, const char *type, const char *help)
{
    buffer_add_format(out, "# HELP " PREFIX "%s %s\n# TYPE " PREFIX "%s %s\n", name, help, name,
                      type);
}

static void add_series(buffer *out, const char *name, const char *suffix, const char *labels)
{
    buffer_add_format(out, PREFIX "%s%s", name, suffix);
    if (labels)
        buffer_add_format(out, "{%s}", labels);
}

void metrics_add_sample(buffer *out, const char *name, const char *labels, uint64_t value)
{
    add_series(out, name, "", labels);
    buffer_add_format(out, " %" PRIu64 "\n", value);
}

void metrics_add_histogram(buffer *out, const char *name, const char *labels,
                           const histogram *values, const histogram_scale *scale)
{
    uint64_t count = 0;

    for (size_t bucket = 0; bucket <= HISTOGRAM_BUCKETS; bucket++) {
        count += values->counts[bucket];
        buffer_add_format(out, PREFIX "%s_bucket{%s%sle=\"", name, labels ? labels : "",
                          labels ? "," : "");
        if (bucket < HISTOGRAM_BUCKETS)
            buffer_add_format(out, "%g", (double)scale->bounds[bucket] * scale->unit);
        else
            buffer_add_text(out, "+Inf");
        buffer_add_format(out, "\"} %" PRIu64 "\n", count);
    }
    add_series(out, name, "_sum", labels);
    buffer_add_format(out, " %.15g\n", (double)values->sum * scale->unit);
    add_series(out, name, "_count", labels);
    buffer_add_format(out, " %" PRIu64 "\n", count);
}

void metrics_add_counter(buffer *out, const char *name, const char *help, uint64_t value)
{
    metrics_declare(out, name, "counter", help);
    metrics_add_sample(out, name, NULL, value);
}

void metrics_add_gauge(buffer *out, const char *name, const char *help, uint64_t value)
{
    metrics_declare(out, name, "gauge", help);
    metrics_add_sample(out, name, NULL, value);
}
