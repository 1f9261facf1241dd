#include "support/reply.h"

#include "support/suite.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

static char *lower_case(const char *text, size_t length)
{
    char *lower = allocated(strndup(text, length));

    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

static void add_header(json_t *headers, const char *line, const char *joint)
{
    size_t name_length = strcspn(line, ":\r\n");

    if (name_length == 0 || line[name_length] != ':')
        return;
    char *name = lower_case(line, name_length);
    const char *value = line + name_length + 1 + strspn(line + name_length + 1, " ");
    const char *earlier = json_string_value(json_object_get(headers, name));
    json_t *joined = json_sprintf("%s%s%.*s", earlier ? earlier : "", earlier ? joint : "",
                                  (int)strcspn(value, "\r\n"), value);

    require(json_object_set_new(headers, name, joined) == 0, "not UTF-8: %s", line);
    free(name);
}

/* Every line of `lines` ends in a line feed. */
static reply *reply_new(int status, const char *lines, const char *joint)
{
    reply *answer = allocated(calloc(1, sizeof *answer));

    answer->status = status;
    answer->headers = allocated(json_object());
    answer->body = allocated(strdup(""));
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
        add_header(answer->headers, line, joint);
    return answer;
}

reply *reply_from_head(const char *head)
{
    require(head && strncmp(head, "HTTP/1.", strlen("HTTP/1.")) == 0, "not HTTP: %s", head);
    int status = (int)strtol(head + strcspn(head, " "), NULL, 10);

    return reply_new(status, strchr(head, '\n') + 1, ", ");
}

reply *reply_from_event(const char *block)
{
    reply *event = reply_new(200, block, "\n");
    const char *data = reply_header(event, "data");

    if (data) {
        reply_set_body(event, data, strlen(data));
        event->json = json_loads(data, JSON_REJECT_DUPLICATES, NULL);
    }
    return event;
}

void reply_set_body(reply *answer, const char *body, size_t size)
{
    json_error_t error;

    require(body, "out of memory");
    answer->body = allocated(realloc(answer->body, size + 1));
    memcpy(answer->body, body, size + 1);
    answer->size = size;
    if (size > 0 && (reply_has_type(answer, "application/json") ||
                     reply_has_type(answer, "application/problem+json"))) {
        answer->json = json_loadb(body, size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
        require(answer->json, "the reply is not JSON (%s): %s", error.text, body);
    }
}

void reply_free_all(reply *first)
{
    while (first) {
        reply *next = first->next;

        json_decref(first->headers);
        json_decref(first->json);
        free(first->body);
        free(first);
        first = next;
    }
}

const char *reply_header(const reply *answer, const char *name)
{
    char *key = lower_case(name, strlen(name));
    const char *value = json_string_value(json_object_get(answer->headers, key));

    free(key);
    return value;
}

bool reply_has_type(const reply *answer, const char *media_type)
{
    const char *type = reply_header(answer, "Content-Type");

    return type && strcspn(type, ";") == strlen(media_type) &&
           strncmp(type, media_type, strlen(media_type)) == 0;
}

json_t *reply_find(const reply *answer, const char *path)
{
    require(answer, "there is no reply to find %s in", path);
    json_t *value = answer->json;

    while (value && *path) {
        size_t length = strcspn(path, ".");
        char *name = allocated(strndup(path, length));

        value = json_is_array(value) ? json_array_get(value, strtoul(name, NULL, 10))
                                     : json_object_get(value, name);
        free(name);
        path += length + (path[length] == '.');
    }
    return value;
}

static json_t *find_typed(const reply *answer, const char *path, json_type type)
{
    json_t *value = reply_find(answer, path);

    require(value && json_typeof(value) == type, "%s is missing or of another type in %d %s", path,
            answer->status, answer->body);
    return value;
}

const char *reply_text(const reply *answer, const char *path)
{
    return json_string_value(find_typed(answer, path, JSON_STRING));
}

int reply_int(const reply *answer, const char *path)
{
    json_int_t value = json_integer_value(find_typed(answer, path, JSON_INTEGER));

    require(value >= INT_MIN && value <= INT_MAX, "%s is out of range in %s", path, answer->body);
    return (int)value;
}

double reply_number(const reply *answer, const char *path)
{
    json_type type = json_is_integer(reply_find(answer, path)) ? JSON_INTEGER : JSON_REAL;

    return json_number_value(find_typed(answer, path, type));
}

int reply_length(const reply *answer, const char *path)
{
    return (int)json_array_size(find_typed(answer, path, JSON_ARRAY));
}
