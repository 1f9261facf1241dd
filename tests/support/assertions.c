/* The assertions that reply.h declares. */
#include "support/reply.h"

#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

char *with_double_quotes(const char *text)
{
    char *quoted = allocated(strdup(text));

    for (char *quote = strchr(quoted, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return quoted;
}

char *quoted_format(const char *format, va_list arguments)
{
    char *quoted = with_double_quotes(format);
    char *text;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    require(vasprintf(&text, quoted, arguments) >= 0, "out of memory");
#pragma GCC diagnostic pop
    free(quoted);
    return text;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON that the test spells out */
static bool matches(json_t *actual, json_t *expected)
{
    const char *key;
    size_t index;
    json_t *part;

    if (json_is_number(actual) && json_is_real(expected))
        return json_number_value(actual) == json_real_value(expected);
    if (json_is_object(actual) && json_is_object(expected)) {
        json_object_foreach(expected, key, part)
        {
            if (!matches(json_object_get(actual, key), part))
                return false;
        }
        return true;
    }
    if (json_is_array(actual) && json_is_array(expected)) {
        json_array_foreach(expected, index, part)
        {
            if (!matches(json_array_get(actual, index), part))
                return false;
        }
        return json_array_size(actual) == json_array_size(expected);
    }
    return json_equal(actual, expected);
}

void assert_status_at(const char *file, int line, const reply *answer, int status)
{
    if (!answer)
        fail_at(file, line, "expected status %d, got no reply", status);
    if (answer->status != status)
        fail_at(file, line, "expected status %d, got %d %s", status, answer->status, answer->body);
}

void assert_json_at(const char *file, int line, const reply *answer, const char *format, ...)
{
    va_list arguments;
    json_error_t error;

    assert_status_at(file, line, answer, 200);
    va_start(arguments, format);
    char *text = quoted_format(format, arguments);
    va_end(arguments);
    json_t *expected = json_loads(text, 0, &error);

    if (!expected)
        fail_at(file, line, "the test's own JSON is bad (%s): %s", error.text, text);
    if (!matches(answer->json, expected))
        fail_at(file, line, "expected %s, got %s", text, answer->body);
    json_decref(expected);
    free(text);
}

static bool has_text(const reply *answer, const char *path, const char *wanted)
{
    const char *text = json_string_value(reply_find(answer, path));

    return text && (wanted ? strcmp(text, wanted) == 0 : *text != '\0');
}

void assert_problem_at(const char *file, int line, const reply *answer, int status,
                       const char *code, const char *field)
{
    assert_status_at(file, line, answer, status);
    if (!reply_has_type(answer, "application/problem+json") ||
        json_integer_value(reply_find(answer, "status")) != status ||
        !has_text(answer, "title", NULL) || !has_text(answer, "message", NULL) ||
        !has_text(answer, "detail", NULL))
        fail_at(file, line, "not a whole application/problem+json: %s", answer->body);
    if (!has_text(answer, "code", code))
        fail_at(file, line, "expected the code %s, got %s", code, answer->body);
    if (field && !has_text(answer, "field", field))
        fail_at(file, line, "expected the field %s, got %s", field, answer->body);
}

void assert_header_at(const char *file, int line, const reply *answer, const char *name,
                      const char *value)
{
    const char *actual = reply_header(answer, name);

    if (actual && value ? strcmp(actual, value) != 0 : actual != value)
        fail_at(file, line, "expected %s to be %s, got %s", name, value ? value : "absent",
                actual ? actual : "none");
}

void assert_part_at(const char *file, int line, const char *text, const char *part, bool wanted)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        fail_at(file, line, "expected %s\"%s\" in: %s", wanted ? "" : "no ", part,
                text ? text : "(nothing)");
}
