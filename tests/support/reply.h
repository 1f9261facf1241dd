/*
 * A reply or an event, and what tests ask of one.
 *
 * JSON in tests is written with ' for ", as a printf format. A path into JSON has dots between its
 * keys and indexes: "lastMove.row", "records.0.rank".
 */
#ifndef TESTS_SUPPORT_REPLY_H
#define TESTS_SUPPORT_REPLY_H

#include <jansson.h>
#include <stdarg.h>
#include <stdbool.h>

typedef struct reply {
    int status;      /* 200 for an event */
    json_t *headers; /* by lower-case name; repeated ones are joined with commas */
    char *body;      /* with a NUL after it */
    size_t size;
    json_t *json; /* the body, if it is an event or its type is JSON */
    struct reply *next;
} reply;

/* Status 200, and JSON with at least the given fields, at any depth. Arrays match in length. */
#define assert_json(answer, ...) assert_json_at(__FILE__, __LINE__, answer, __VA_ARGS__)

/* A well-formed problem with this status and code, and this `field` or, if NULL, any or none. */
#define assert_problem(answer, status, code, field)                                                \
    assert_problem_at(__FILE__, __LINE__, answer, status, code, field)

#define assert_status(answer, status) assert_status_at(__FILE__, __LINE__, answer, status)

/* The header has this value or, if that is NULL, is absent. */
#define assert_header(answer, name, value) assert_header_at(__FILE__, __LINE__, answer, name, value)

#define assert_contains(text, part) assert_part_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) assert_part_at(__FILE__, __LINE__, text, part, false)

/* These two return NULL for what is absent. */
const char *reply_header(const reply *answer, const char *name);
json_t *reply_find(const reply *answer, const char *path);

/* These fail the test unless the value is there, and of the type. */
const char *reply_text(const reply *answer, const char *path);
int reply_int(const reply *answer, const char *path);
double reply_number(const reply *answer, const char *path);
int reply_length(const reply *answer, const char *path);

bool reply_has_type(const reply *answer, const char *media_type);

/* With " for each ' of the text or the format, but not of the arguments. The caller frees it. */
char *with_double_quotes(const char *text);
char *quoted_format(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* For wire.c. */
reply *reply_from_head(const char *head);
reply *reply_from_event(const char *block);
void reply_set_body(reply *answer, const char *body, size_t size);
void reply_free_all(reply *first);

/* For the macros above. */
void assert_json_at(const char *file, int line, const reply *answer, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void assert_problem_at(const char *file, int line, const reply *answer, int status,
                       const char *code, const char *field);
void assert_status_at(const char *file, int line, const reply *answer, int status);
void assert_header_at(const char *file, int line, const reply *answer, const char *name,
                      const char *value);
void assert_part_at(const char *file, int line, const char *text, const char *part, bool wanted);

#endif
