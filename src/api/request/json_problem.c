#include "api/request/json_problem.h"

#include <stdio.h>

/* The path to a place in a body, as deep as the API's fields go: moves[3].row. */
typedef struct json_path {
    span key;
    size_t index;
    span item_key;
    int depth;
} json_path;

/* `*at` is on the opening quote, and ends on the closing one or at `end`. */
static span take_string(const char **at, const char *end)
{
    const char *first = ++*at;

    while (*at < end && **at != '"')
        *at += **at == '\\' && *at + 1 < end ? 2 : 1;
    return (span){first, (size_t)(*at - first)};
}

/* jansson gives only an offset. All before it is well formed, so a rough scan finds the path. */
static json_path find_path(const char *at, const char *end)
{
    json_path path = {0};
    char previous = '\0'; /* the last bracket, comma or colon */

    for (; at < end; at++) {
        if (*at == '"') {
            span string = take_string(&at, end);

            if (previous != ':' && path.depth == 1)
                path = (json_path){.key = string, .depth = 1};
            else if (previous != ':' && path.depth == 3)
                path.item_key = string;
            if (at == end)
                break;
        } else if (*at != '\0' && strchr("{[]},:", *at)) {
            previous = *at;
            path.depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            path.index += *at == ',' && path.depth == 2;
        }
    }
    return path;
}

static void name_field(span body, int position, char *field, size_t size)
{
    size_t length = position < 0 || (size_t)position > body.length ? body.length : (size_t)position;
    json_path path = find_path(body.text, body.text + length);

    if (path.key.length == 0)
        return;
    if (path.depth >= 3 && path.item_key.length > 0)
        (void)snprintf(field, size, "%.*s[%zu].%.*s", SPAN_QUOTED(path.key), path.index,
                       SPAN_QUOTED(path.item_key));
    else
        (void)snprintf(field, size, "%.*s", SPAN_QUOTED(path.key));
}

/* What is wrong, if it is one field's fault and not the syntax's. */
static const char *field_fault(const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        return "The field is given twice";
    case json_error_invalid_utf8:
        return "The text is not valid UTF-8";
    case json_error_null_character:
        return "The text holds a NUL character";
    case json_error_numeric_overflow:
        return "The number is too large (a long seed can be sent as a string)";
    default:
        return strstr(error->text, "invalid Unicode") ? "The text holds half a surrogate pair"
                                                      : NULL;
    }
}

void json_problem_describe(const json_error_t *error, span body, problem *found)
{
    const char *fault = field_fault(error);
    char field[sizeof found->field] = "";

    if (fault) {
        name_field(body, error->position, field, sizeof field);
        problem_invalid(found, field, "%s, at line %d, column %d.", fault, error->line,
                        error->column);
    } else {
        problem_invalid(found, NULL, "The body is not valid JSON, at line %d, column %d: %s.",
                        error->line, error->column, error->text);
    }
}
