/* jansson's parser, made safe to run out of memory. */
#ifndef API_REQUEST_JSON_PARSE_H
#define API_REQUEST_JSON_PARSE_H

#include "base/span.h"

#include <jansson.h>

/* Call it once, before any thread parses. */
void json_parse_init(void);

/* As json_loadb(), but it fails whenever an allocation has. */
json_t *json_parse(span text, size_t flags, json_error_t *error, bool *lacked_memory);

#endif
