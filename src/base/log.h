/*
 * One line an event on standard error, as key=value pairs:
 *
 *     log_event(LOG_LEVEL_WARN, "commit failed", LOG_TEXT("cause", text), LOG_NUMBER("batch", 12));
 *
 * Values are quoted and escaped, so users' text cannot forge a line or a field.
 */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/buffer.h"

typedef enum log_level {
    LOG_LEVEL_DEBUG,
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARN,
    LOG_LEVEL_ERROR,
} log_level;

/* By level, ending with NULL. */
extern const char *const log_level_names[];

typedef struct log_field {
    const char *key;
    const char *text; /* NULL for a number */
    int64_t number;
} log_field;

#define LOG_TEXT(name, value) ((log_field){.key = (name), .text = (value)})
#define LOG_NUMBER(name, value) ((log_field){.key = (name), .number = (int64_t)(value)})

/* Takes a level, a fixed message and any number of fields. */
#define log_event(level, ...) LOG_WITH_END(level, __VA_ARGS__, {0})
#define LOG_WITH_END(level, message, ...) log_write(level, message, (log_field[]){__VA_ARGS__})

/* Lines below `least` are dropped. Called at start, before any thread exists. */
void log_set_level(log_level least);

/* `fields` ends with a NULL key. */
void log_write(log_level level, const char *message, const log_field *fields);

/* As log_write(), whatever level is set: for lines that have a switch of their own. */
void log_write_always(log_level level, const char *message, const log_field *fields);

#endif
