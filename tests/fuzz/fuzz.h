/* What the fuzz targets share. A target states what must hold with assert(). */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#undef NDEBUG
#include "base/buffer.h"

#include <assert.h>
#include <jansson.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input with a terminator, for the caller to free. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);

    assert(text);
    return text;
}

/* Frees `written`, which must be JSON. */
static inline void fuzz_expect_json(buffer *written)
{
    json_t *json = json_loadb(written->data, written->size, JSON_DECODE_ANY, NULL);

    assert(json);
    json_decref(json);
    buffer_free(written);
}

/* An ms_writer into a buffer. */
static inline bool fuzz_write(void *out, const void *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return true;
}

#endif
