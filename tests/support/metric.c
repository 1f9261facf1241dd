#include "support/metric.h"

#include "support/suite.h"

#include <stdlib.h>

int64_t metric_find(const char *text, const char *series)
{
    buffer start = {0};

    buffer_add_format(&start, "\nminesweeper_%s ", series);

    const char *line = strstr(text, allocated(start.data));
    require(line, "no metric is named %s", series);

    int64_t value = strtoll(line + start.size, NULL, 10);
    buffer_free(&start);
    return value;
}

int64_t metric_read(client *user, const char *series)
{
    return metric_find(client_get(user, "/metrics")->body, series);
}

int64_t metric_tasks_done(client *user)
{
    return metric_read(user, "worker_task_seconds_count");
}
