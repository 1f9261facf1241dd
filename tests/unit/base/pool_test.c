#include "base/pool.h"
#include "support/stopped_clock.h"
#include "support/suite.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>

/* One worker, held by a first task, so that what is queued behind it keeps its order. */
static pool *workers;
static atomic_bool is_held, may_go;
static pool_task tasks[POOL_QUEUE_LIMIT + 1];
static pool_task *finished[POOL_QUEUE_LIMIT + 1];
static int submitted, finished_count;

static void nothing(pool_task *task)
{
    (void)task;
}

static void hold(pool_task *task)
{
    (void)task;
    is_held = true;
    eventually(may_go);
}

static void note(pool_task *task)
{
    finished[finished_count++] = task;
}

static void start_held(void)
{
    static pool_task holder = {.work = hold, .done = nothing};
    failure why;

    workers = allocated(pool_start(1, &why));
    ck_assert(pool_submit(workers, &holder));
    eventually(is_held);
}

static bool submit(uint64_t owner)
{
    tasks[submitted] = (pool_task){.work = nothing, .done = note, .owner.client = owner};
    bool accepted = pool_submit(workers, &tasks[submitted]);
    submitted += accepted;
    return accepted;
}

static void finish_all(void)
{
    may_go = true;
    pool_stop(workers);
    ck_assert_int_eq(finished_count, submitted);
}

START_TEST(owners_take_turns)
{
    const int expected[] = {0, 3, 5, 1, 4, 2};

    ck_assert(submit(1) && submit(1) && submit(1) && submit(2) && submit(2) && submit(3));
    finish_all();
    for (int i = 0; i < LENGTH_OF(expected); i++)
        ck_assert_ptr_eq(finished[i], &tasks[expected[i]]);
}

START_TEST(one_owner_cannot_fill_the_queue)
{
    while (submit(1))
        continue;
    ck_assert_int_eq(submitted, POOL_OWNER_LIMIT);
    ck_assert(submit(2));
    finish_all();
}

START_TEST(a_full_queue_refuses_everyone)
{
    while (submit((uint64_t)submitted))
        continue;
    ck_assert_int_eq(submitted, POOL_QUEUE_LIMIT);
    finish_all();
}

static atomic_int holding, newcomers;

static void hold_too(pool_task *task)
{
    holding++;
    hold(task);
}

static void greet(pool_task *task)
{
    (void)task;
    newcomers++;
}

START_TEST(one_owner_leaves_a_worker_for_the_others)
{
    static pool_task newcomer = {.work = greet, .done = nothing, .owner.client = 2};
    failure why;

    workers = allocated(pool_start(3, &why));
    for (int i = 0; i < 5; i++) {
        tasks[i] = (pool_task){.work = hold_too, .done = nothing, .owner.client = 1};
        ck_assert(pool_submit(workers, &tasks[i]));
    }
    eventually(holding >= 2);
    ck_assert(pool_submit(workers, &newcomer));
    eventually(newcomers == 1);
    ck_assert_int_eq(holding, 2);
    may_go = true;
    pool_stop(workers);
    ck_assert_int_eq(holding, 5);
}

static atomic_int policy_of_work, policy_of_done, ended;

static void note_policy(pool_task *task)
{
    (void)task;
    policy_of_work = own_policy();
}

static void burn_1_ms(pool_task *task)
{
    (void)task;
    stopped_clock_work_ms(1);
}

static void burn_50_ms(pool_task *task)
{
    note_policy(task);
    stopped_clock_work_ms(50);
}

static void burn_a_minute(pool_task *task)
{
    (void)task;
    stopped_clock_work_ms(60000);
}

static void end(pool_task *task)
{
    (void)task;
    policy_of_done = own_policy();
    ended++;
}

/* Returns the scheduling policy under which the work was done. */
static int run_for(pool_owner owner, void (*work)(pool_task *))
{
    pool_task task = {.work = work, .done = end, .owner = owner};

    ended = 0;
    ck_assert(pool_submit(workers, &task));
    eventually(ended == 1);
    return policy_of_work;
}

static void start_two(void)
{
    failure why;

    workers = allocated(pool_start(2, &why));
}

START_TEST(only_the_work_of_a_greedy_owner_gives_way)
{
    pool_owner greedy = {1, true};
    pool_owner modest = {2, true};
    pool_owner unlimited = {3, false};

    ck_assert_int_eq(run_for(greedy, burn_50_ms), SCHED_OTHER);
    eventually(run_for(greedy, note_policy) == SCHED_IDLE);
    ck_assert_int_eq(policy_of_done, SCHED_OTHER);
    ck_assert_int_eq(run_for(modest, note_policy), SCHED_OTHER);
    ck_assert_int_eq(run_for(modest, note_policy), SCHED_OTHER);
    ck_assert_int_eq(run_for(unlimited, burn_50_ms), SCHED_OTHER);
    ck_assert_int_eq(run_for(unlimited, note_policy), SCHED_OTHER);
    pool_stop(workers);
}

static const struct {
    void (*work)(pool_task *);
    int greedy_ms;
} debts[] = {{burn_50_ms, 4000}, {burn_a_minute, 9000}};

START_TEST(greed_is_forgiven_in_time)
{
    pool_owner owner = {1, true};

    run_for(owner, debts[_i].work);
    stopped_clock_pass_ms(debts[_i].greedy_ms - 1);
    eventually(run_for(owner, note_policy) == SCHED_IDLE);
    stopped_clock_pass_ms(1);
    ck_assert_int_eq(run_for(owner, note_policy), SCHED_OTHER);
    pool_stop(workers);
}

START_TEST(a_hundredth_of_a_core_is_modest_and_two_are_greedy)
{
    pool_owner modest = {1, true};
    pool_owner greedy = {2, true};

    for (int i = 0; i < 12; i++) {
        stopped_clock_pass_ms(100);
        run_for(modest, burn_1_ms);
        run_for(greedy, burn_1_ms);
        run_for(greedy, burn_1_ms);
    }
    ck_assert_int_eq(run_for(modest, note_policy), SCHED_OTHER);
    eventually(run_for(greedy, note_policy) == SCHED_IDLE);
    pool_stop(workers);
}

START_TEST(greedy_owners_together_leave_a_worker_for_the_others)
{
    for (int i = 0; i < 2; i++) {
        tasks[i] = (pool_task){.work = hold_too, .done = nothing, .owner = {(uint64_t)i, true}};
        run_for(tasks[i].owner, burn_50_ms);
    }
    ck_assert(pool_submit(workers, &tasks[0]) && pool_submit(workers, &tasks[1]));
    eventually(holding >= 1);
    run_for((pool_owner){2, true}, nothing);
    ck_assert_int_eq(holding, 1);
    may_go = true;
    pool_stop(workers);
    ck_assert_int_eq(holding, 2);
}

static atomic_int niceness_of_work;

static void note_niceness(pool_task *task)
{
    (void)task;
    niceness_of_work = getpriority(PRIO_PROCESS, 0);
}

START_TEST(workers_give_way_to_a_daemon_that_is_nice_itself)
{
    int niceness = getpriority(PRIO_PROCESS, 0) + 6 * _i;

    ck_assert_int_eq(setpriority(PRIO_PROCESS, 0, niceness), 0);
    start_two();
    run_for((pool_owner){0}, note_niceness);
    ck_assert(niceness_of_work > niceness || niceness_of_work == PRIO_MAX - 1);
    pool_stop(workers);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("pool");
    TCase *tests = suite_add_case(suite, "pool");

    tcase_add_checked_fixture(tests, start_held, NULL);
    tcase_add_test(tests, owners_take_turns);
    tcase_add_test(tests, one_owner_cannot_fill_the_queue);
    tcase_add_test(tests, a_full_queue_refuses_everyone);
    tcase_add_test(suite_add_case(suite, "several workers"),
                   one_owner_leaves_a_worker_for_the_others);
    tcase_add_loop_test(suite_add_case(suite, "niceness"),
                        workers_give_way_to_a_daemon_that_is_nice_itself, 0, 3);

    TCase *greed = suite_add_case(suite, "greedy owners");
    tcase_add_checked_fixture(greed, start_two, NULL);
    tcase_add_test(greed, only_the_work_of_a_greedy_owner_gives_way);
    tcase_add_loop_test(greed, greed_is_forgiven_in_time, 0, LENGTH_OF(debts));
    tcase_add_test(greed, a_hundredth_of_a_core_is_modest_and_two_are_greedy);
    tcase_add_test(greed, greedy_owners_together_leave_a_worker_for_the_others);
    return suite;
}
