/* Why a start-up step failed: one line for the operator, naming the cause. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include <stdbool.h>

typedef struct failure {
    char text[512];
} failure;

/* Sets the text, kept to one line. Returns false, for `return failure_set(...)`. */
bool failure_set(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
