/* SQLite has one writer and one reader, which slow tasks must not keep to themselves. */
#include "store/batcher.h"
#include "support/rig.h"
#include "support/suite.h"

#include <semaphore.h>
#include <stdlib.h>

static rig *test;
static sem_t begun, may_go_on, answered;
static buffer order; /* of the answers: a letter for each request, kept in its `client` */

static void note_answer(store_request *request)
{
    buffer_add_char(&order, (char)request->client);
    sem_post(&answered);
}

static store_request named(char name)
{
    return (store_request){.done = note_answer, .client = (uint64_t)name};
}

static store_task task_of(char name, void (*run)(store_task *, sql *))
{
    return (store_task){.request = named(name), .writes = true, .run = run};
}

static void take_long(store_task *task, sql *db)
{
    (void)task;
    (void)db;
    sleep_ms(10);
}

static void hold_the_thread(store_task *task, sql *db)
{
    sem_post(&begun);
    ck_assert_int_eq(sem_wait(&may_go_on), 0);
    take_long(task, db);
}

static void decline(store_task *task, sql *db)
{
    take_long(task, db);
    sql_fail(db, SQL_DECLINED, "as the test asks");
}

static void do_nothing(store_task *task, sql *db)
{
    (void)task;
    (void)db;
}

/* Queues the tasks and then a move, 'm', so that the writer finds them all waiting. */
static void queue_together(store_task *tasks, int count)
{
    static store_task holder;
    static store_commit move;

    holder = task_of('-', hold_the_thread);
    move = (store_commit){.request = named('m'), .game = rig_id(1), .bytes = "x", .size = 1};
    test = rig_open((rig_options){.location = ":memory:"});
    sem_init(&begun, 0, 0);
    sem_init(&may_go_on, 0, 0);
    sem_init(&answered, 0, 0);
    store_queue_task(test->db, &holder);
    ck_assert_int_eq(sem_wait(&begun), 0);
    for (int i = 0; i < count; i++)
        store_queue_task(test->db, &tasks[i]);
    store_queue_commit(test->db, &move);
    sem_post(&may_go_on);
}

static void expect_order_to_begin(const char *expected, int answers)
{
    for (int i = 0; i < answers; i++)
        ck_assert_int_eq(sem_wait(&answered), 0);
    rig_close(test);
    require(strncmp(buffer_text(&order), expected, strlen(expected)) == 0, "the order was %.20s",
            order.data);
    buffer_free(&order);
}

START_TEST(a_move_waits_for_one_slow_task_and_tasks_keep_their_order)
{
    store_task tasks[] = {task_of('a', hold_the_thread), task_of('b', take_long),
                          task_of('c', take_long)};
    store_task latecomer = task_of('d', take_long);

    queue_together(tasks, LENGTH_OF(tasks));
    ck_assert_int_eq(sem_wait(&begun), 0);
    store_queue_task(test->db, &latecomer);
    sem_post(&may_go_on);
    expect_order_to_begin("-ambcd", 6);
}

START_TEST(a_task_that_fails_its_transaction_does_not_bring_the_rest_forward)
{
    store_task tasks[] = {task_of('a', decline), task_of('b', take_long)};

    queue_together(tasks, LENGTH_OF(tasks));
    expect_order_to_begin("-amb", 4);
    ck_assert_int_eq(tasks[0].request.result, STORE_DECLINED);
    ck_assert_int_eq(tasks[1].request.result, STORE_OK);
}

START_TEST(more_tasks_than_a_batch_holds_leave_room_for_a_move)
{
    store_task *tasks = allocated(calloc(BATCH_LIMIT, sizeof *tasks));

    for (int i = 0; i < BATCH_LIMIT; i++)
        tasks[i] = task_of('a', i == 0 ? take_long : do_nothing);
    queue_together(tasks, BATCH_LIMIT);
    expect_order_to_begin("-ama", BATCH_LIMIT + 2);
    free(tasks);
}

START_TEST(a_reader_waits_for_one_task_of_each_busy_client)
{
    static const char clients[] = "-ababababc";
    store_task tasks[sizeof clients - 1];

    test = rig_open((rig_options){0});
    sem_init(&begun, 0, 0);
    sem_init(&may_go_on, 0, 0);
    sem_init(&answered, 0, 0);
    for (int i = 0; i < LENGTH_OF(tasks); i++) {
        tasks[i] = task_of(clients[i], i == 0 ? hold_the_thread : do_nothing);
        tasks[i].writes = false;
        store_queue_task(test->db, &tasks[i]);
        if (i == 0)
            ck_assert_int_eq(sem_wait(&begun), 0);
    }
    sem_post(&may_go_on);
    expect_order_to_begin("-abcababab", LENGTH_OF(tasks));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: turns");
    TCase *turns = suite_add_case(suite, "turns");

    tcase_add_test(turns, a_move_waits_for_one_slow_task_and_tasks_keep_their_order);
    tcase_add_test(turns, a_task_that_fails_its_transaction_does_not_bring_the_rest_forward);
    tcase_add_test(turns, more_tasks_than_a_batch_holds_leave_room_for_a_move);
    tcase_add_test(turns, a_reader_waits_for_one_task_of_each_busy_client);
    return suite;
}
