/*
 * If jansson cannot grow the buffer for a token, it drops a character and goes on. It then reports
 * bad syntax, or returns a wrong value. So its allocations are watched.
 */
#include "api/request/json_parse.h"

#include <stdlib.h>

static _Thread_local bool has_failed;

static void *allocate(size_t size)
{
    void *memory = malloc(size);

    has_failed |= !memory;
    return memory;
}

void json_parse_init(void)
{
    json_set_alloc_funcs(allocate, free);
    json_object_seed(0); /* or the first two requests would race to do it */
}

json_t *json_parse(span text, size_t flags, json_error_t *error, bool *lacked_memory)
{
    has_failed = false;

    json_t *parsed = json_loadb(text.text, text.length, flags, error);
    *lacked_memory = has_failed;
    if (!has_failed)
        return parsed;
    json_decref(parsed);
    return NULL;
}
