/* What every test program shares: it defines test_suite(), and suite.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

Suite *test_suite(void);

/* Adds a test case to `suite`, with a time-out that allows for sanitizers on a busy machine. */
TCase *suite_add_case(Suite *suite, const char *name);

#endif
