#include "base/background.h"
#include "support/suite.h"

#include <pthread.h>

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

Suite *test_suite(void)
{
    Suite *suite = suite_create("background");

    tcase_add_test(suite_add_case(suite, "background"),
                   long_work_gets_its_priority_back_where_the_system_allows);
    return suite;
}
