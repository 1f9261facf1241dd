#include "base/log.h"

#include "base/clock.h"
#include "base/utf8.h"

#include <stdio.h>

const char *const log_level_names[] = {"debug", "info", "warn", "error", NULL};

static log_level least_level = LOG_LEVEL_INFO;

void log_set_level(log_level least)
{
    least_level = least;
}

void log_write_always(log_level level, const char *message, const log_field *fields)
{
    buffer line = {0};
    char time[CLOCK_TEXT_SIZE];

    clock_format(clock_wall_ms(), time);
    buffer_add_format(&line, "time=%s level=%s msg=", time, log_level_names[level]);
    utf8_add_quoted(&line, message);
    for (const log_field *field = fields; field->key; field++) {
        buffer_add_format(&line, " %s=", field->key);
        if (field->text)
            utf8_add_quoted(&line, field->text);
        else
            buffer_add_integer(&line, field->number);
    }
    buffer_add_char(&line, '\n');

    /* One write keeps the line whole. If it fails, there is nowhere left to say so. */
    if (!line.failed)
        (void)fwrite(line.data, 1, line.size, stderr);
    buffer_free(&line);
}

void log_write(log_level level, const char *message, const log_field *fields)
{
    if (level >= least_level)
        log_write_always(level, message, fields);
}
