#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool failure_set(failure *why, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    for (char *at = why->text; *at; at++) {
        if ((unsigned char)*at < ' ')
            *at = ' ';
    }
    return false;
}
