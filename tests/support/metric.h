/* Reading /metrics. */
#ifndef TESTS_SUPPORT_METRIC_H
#define TESTS_SUPPORT_METRIC_H

#include "support/client.h"

#include <stdint.h>

#define REFUSALS_FOR(reason) "http_refusals_total{reason=\"" reason "\"}"

/* The value of a series, named with its labels but without the common prefix. It must exist. */
int64_t metric_read(client *user, const char *series);

/* The same, in text that is already at hand. */
int64_t metric_find(const char *text, const char *series);

/* How many tasks the workers have done. */
int64_t metric_tasks_done(client *user);

#endif
