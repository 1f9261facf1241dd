/* The fields of one request, gathered from its query string and its body. */
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "api/field.h"

/* What a route accepts. */
typedef struct field_rules {
    field_set needs;
    field_set takes; /* besides those that it needs */
    bool ignores_unknown;
} field_rules;

typedef struct fields {
    field_set given;
    field_value values[FIELD_COUNT]; /* defined only where given */
    json_t *document;                /* these two hold what the values point to */
    char *decoded;
} fields;

/*
 * Reads all that it can even past a fault, so that an error comes in the language asked for.
 * fields_free() follows, whatever the result. The values may point into `query` and `body`.
 */
bool fields_read(fields *read, const field_rules *rules, span query, span body, problem *found);

/* Reads an object inside a list. The values point into it, and there is nothing to free. */
bool fields_read_item(fields *read, const field_rules *rules, const json_t *item, problem *found);

void fields_free(fields *read);

static inline bool fields_have(const fields *read, field which)
{
    return (read->given >> which) & 1;
}

static inline int fields_number(const fields *read, field which, int otherwise)
{
    return fields_have(read, which) ? (int)read->values[which].number : otherwise;
}

/* Copies the player's name, with a terminator; empty if none was given. */
void fields_copy_player(const fields *read, char *player);

/* Each of these three names the first field at fault. */
bool fields_require_all(const fields *read, field_set needed, problem *found);
bool fields_require_one(const fields *read, field first, field second, problem *found);
bool fields_exclude(const fields *read, field_set excluded, const char *by, problem *found);

#endif
