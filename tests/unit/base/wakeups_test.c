#include "base/wakeups.h"
#include "support/suite.h"

#include <pthread.h>

static void count(void *calls)
{
    ++*(int *)calls;
}

static void *send_one(void *calls)
{
    wakeups_send(count, calls);
    return NULL;
}

START_TEST(a_sleeper_is_woken_once_on_release)
{
    int calls = 0;

    wakeups_hold();
    ck_assert(wakeups_send(count, &calls));
    ck_assert(!wakeups_send(count, &calls));
    ck_assert_int_eq(calls, 0);
    wakeups_release();
    ck_assert_int_eq(calls, 1);

    ck_assert(wakeups_send(count, &calls));
    ck_assert_int_eq(calls, 2);
}

START_TEST(none_of_many_sleepers_is_forgotten)
{
    int calls[100] = {0};

    wakeups_hold();
    for (int i = 0; i < LENGTH_OF(calls); i++)
        ck_assert(wakeups_send(count, &calls[i]));
    wakeups_release();
    for (int i = 0; i < LENGTH_OF(calls); i++)
        ck_assert_int_eq(calls[i], 1);
}

START_TEST(a_thread_holds_only_its_own)
{
    int calls = 0;
    pthread_t other;

    wakeups_hold();
    wakeups_send(count, &calls);
    ck_assert_int_eq(pthread_create(&other, NULL, send_one, &calls), 0);
    ck_assert_int_eq(pthread_join(other, NULL), 0);
    ck_assert_int_eq(calls, 1);
    wakeups_release();
    ck_assert_int_eq(calls, 2);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("wakeups");
    TCase *tests = suite_add_case(suite, "wakeups");

    tcase_add_test(tests, a_sleeper_is_woken_once_on_release);
    tcase_add_test(tests, none_of_many_sleepers_is_forgotten);
    tcase_add_test(tests, a_thread_holds_only_its_own);
    return suite;
}
