/* What every test program shares: it defines test_suite(), and runner.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The length of an array, as the int that Check's loop tests take. */
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A list of strings that ends in NULL, and lives as long as the enclosing block. */
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* As ck_assert_msg(), but free when it holds, and silent on where the test has got to. */
#define require(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))

/* Polls until `condition` holds, and fails the test if it never does. */
#define eventually(condition)                                                                      \
    for (int64_t deadline_ = patience_deadline(); !(condition);)                                   \
    require(patience_pause(deadline_), "never came true: %s", #condition)

/* How long anything is waited for: far more than it needs, even on a busy machine. */
enum {
#ifdef __SANITIZE_THREAD__
    /* The solver's whole budget takes seconds here, and a worker may get a tenth of a core. */
    PATIENCE_MS = 180000
#else
    PATIENCE_MS = 60000
#endif
};

Suite *test_suite(void);

/* Adds a test case to `suite`, with a time-out that allows for sanitizers on a busy machine. */
TCase *suite_add_case(Suite *suite, const char *name);

/* Fails the test, from any thread. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Returns `memory`, having failed the test if it is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* For eventually(). The pause is brief, and returns false once the deadline has passed. */
int64_t patience_deadline(void);
bool patience_pause(int64_t deadline);

void sleep_ms(int milliseconds);

/* The scheduling policy of the calling thread, or -1. */
int own_policy(void);

#endif
