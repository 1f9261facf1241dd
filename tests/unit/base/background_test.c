#include "base/background.h"
#include "support/suite.h"

#include <pthread.h>
#include <sys/resource.h>

static void try_to_rise(void *may_rise)
{
    *(bool *)may_rise =
        pthread_setschedparam(pthread_self(), SCHED_OTHER, &(struct sched_param){0}) == 0;
}

static int first_policy;

static void outlast_a_second(void *last_policy)
{
    first_policy = own_policy();
    sleep_ms(1100);
    eventually(own_policy() == *(int *)last_policy);
}

START_TEST(long_work_gets_its_priority_back_where_the_system_allows)
{
    bool may_rise = false;

    ck_assert(background_run(try_to_rise, &may_rise));
    int last_policy = may_rise ? SCHED_OTHER : SCHED_IDLE;
    eventually(background_run(outlast_a_second, &last_policy) && first_policy == SCHED_IDLE);
    ck_assert_int_eq(own_policy(), SCHED_OTHER);
}

static void take_200_ms(void *unused)
{
    (void)unused;
    sleep_ms(200);
}

static long own_sleeps(void)
{
    struct rusage usage;

    ck_assert_int_eq(getrusage(RUSAGE_THREAD, &usage), 0);
    return usage.ru_nvcsw;
}

START_TEST(the_caller_keeps_waking_while_it_waits)
{
    long before = own_sleeps();

    ck_assert(background_run(take_200_ms, NULL));
    ck_assert_int_ge(own_sleeps() - before, 10);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("background");
    TCase *tests = suite_add_case(suite, "background");

    tcase_add_test(tests, long_work_gets_its_priority_back_where_the_system_allows);
    tcase_add_test(tests, the_caller_keeps_waking_while_it_waits);
    return suite;
}
