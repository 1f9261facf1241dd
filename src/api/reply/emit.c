#include "api/reply/emit.h"

#include "base/utf8.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

void emit_text(buffer *out, const char *key, const char *text)
{
    if (!text) {
        emit_null(out, key);
        return;
    }
    emit_key(out, key);
    utf8_add_quoted(out, text);
}

void emit_real(buffer *out, const char *key, double value)
{
    char digits[32];

    /* The shortest that will do, so that 0.1 is not 0.10000000000000001. */
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    emit_key(out, key);
    buffer_add_text(out, digits);
}
