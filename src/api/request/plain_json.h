/*
 * A short cut for the body of an ordinary move, whose gain docs/performance.md gives. It knows one
 * shape and declines all else, so it judges nothing.
 */
#ifndef API_REQUEST_PLAIN_JSON_H
#define API_REQUEST_PLAIN_JSON_H

#include "base/span.h"

enum {
    PLAIN_JSON_MEMBERS = 8
};

typedef struct plain_member {
    span name;
    span value; /* a string without its quotes, or digits */
    bool is_number;
} plain_member;

/*
 * Splits an object whose values are whole numbers from 0, or strings of printable ASCII with no
 * escapes. Returns how many members it has; 0 if `body` is anything else, valid JSON or not.
 */
size_t plain_json_split(span body, plain_member members[PLAIN_JSON_MEMBERS]);

#endif
