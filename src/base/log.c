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

static void add_quoted(buffer *line, const char *text)
{
    size_t size = strlen(text);

    buffer_add_char(line, '"');
    for (size_t at = 0; at < size;) {
        uint32_t code_point;
        size_t length = utf8_decode(text + at, size - at, &code_point);

        if (length == 0) {
            buffer_add_text(line, "\\ufffd");
            length = 1;
        } else if (utf8_is_control(code_point)) {
            buffer_add_format(line, "\\u%04x", code_point);
        } else {
            if (code_point == '"' || code_point == '\\')
                buffer_add_char(line, '\\');
            buffer_add(line, text + at, length);
        }
        at += length;
    }
    buffer_add_char(line, '"');
}

void log_write_always(log_level level, const char *message, const log_field *fields)
{
    buffer line = {0};
    char time[CLOCK_TEXT_SIZE];

    clock_format(clock_wall_ms(), time);
    buffer_add_format(&line, "time=%s level=%s msg=", time, log_level_names[level]);
    add_quoted(&line, message);
    for (const log_field *field = fields; field->key; field++) {
        buffer_add_format(&line, " %s=", field->key);
        if (field->text)
            add_quoted(&line, field->text);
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
