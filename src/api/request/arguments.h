/* The fields of one request, gathered from its query string and its body. */
#ifndef API_REQUEST_ARGUMENTS_H
#define API_REQUEST_ARGUMENTS_H

#include "api/request/field.h"
#include "base/name.h"

/* What a route accepts. */
typedef struct field_rules {
    field_set needs;
    field_set takes; /* besides those that it needs */
    bool ignores_unknown;
} field_rules;

typedef struct arguments {
    field_set given;
    field_value values[FIELD_COUNT]; /* defined only where given */
    json_t *document;                /* these two hold what the values point to */
    char *decoded;
} arguments;

/*
 * Reads all that it can even past a fault, so that an error comes in the language asked for.
 * arguments_free() follows, whatever the result. The values may point into `query` and `body`.
 */
bool arguments_read(arguments *read, const field_rules *rules, span query, span body,
                    problem *found);

/* Reads an object inside a list. The values point into it, and there is nothing to free. */
bool arguments_read_item(arguments *read, const field_rules *rules, const json_t *item,
                         problem *found);

void arguments_free(arguments *read);

static inline bool arguments_have(const arguments *read, field which)
{
    return (read->given >> which) & 1;
}

static inline int arguments_number(const arguments *read, field which, int otherwise)
{
    return arguments_have(read, which) ? (int)read->values[which].number : otherwise;
}

/*
 * A player's name or a title, as NFC; empty if none, or none visible, is given. `capacity` is four
 * bytes for each character allowed, and one more.
 */
bool arguments_read_name(const arguments *read, field which, char *name, size_t capacity,
                         problem *found);

/* The name to look for a player by; both empty if none was given. */
typedef struct player_spellings {
    char sent[NAME_SPELLING_SIZE];
    spelling composed;
} player_spellings;

void arguments_spell_player(const arguments *read, player_spellings *player);

/* Each of these three names the first field at fault. */
bool arguments_require_all(const arguments *read, field_set needed, problem *found);
bool arguments_require_one(const arguments *read, field first, field second, problem *found);
bool arguments_exclude(const arguments *read, field_set excluded, const char *by, problem *found);

#endif
