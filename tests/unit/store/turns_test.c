/* SQLite has one writer, which slow tasks must not keep to themselves. */
#include "support/rig.h"
#include "support/suite.h"

#include <semaphore.h>

static sem_t begun, may_go_on, answered;
static buffer order;

static void hold_the_writer(store_task *task, sql *db)
{
    (void)task;
    (void)db;
    sem_post(&begun);
    ck_assert_int_eq(sem_wait(&may_go_on), 0);
}

static void take_long(store_task *task, sql *db)
{
    (void)task;
    (void)db;
    sleep_ms(10);
}

static void note_answer(store_request *request)
{
    buffer_add_char(&order, (char)request->client);
    sem_post(&answered);
}

static store_task task_of(char name, void (*run)(store_task *, sql *))
{
    return (store_task){
        .request = {.done = note_answer, .client = (uint64_t)name}, .writes = true, .run = run};
}

START_TEST(a_move_waits_for_one_slow_task_and_not_for_all)
{
    rig *test = rig_open((rig_options){.location = ":memory:"});
    store_task holder = task_of('a', hold_the_writer);
    store_task tasks[] = {task_of('b', take_long), task_of('c', take_long),
                          task_of('d', take_long)};
    store_commit move = {.request = {.done = note_answer, .client = 'm'},
                         .game = rig_id(1),
                         .bytes = "x",
                         .size = 1};

    sem_init(&begun, 0, 0);
    sem_init(&may_go_on, 0, 0);
    sem_init(&answered, 0, 0);
    store_queue_task(test->db, &holder);
    ck_assert_int_eq(sem_wait(&begun), 0);
    for (int i = 0; i < LENGTH_OF(tasks); i++)
        store_queue_task(test->db, &tasks[i]);
    store_queue_commit(test->db, &move);
    sem_post(&may_go_on);
    for (int i = 0; i < 2 + LENGTH_OF(tasks); i++)
        ck_assert_int_eq(sem_wait(&answered), 0);

    ck_assert_str_eq(buffer_text(&order), "abmcd");
    buffer_free(&order);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: turns");

    tcase_add_test(suite_add_case(suite, "turns"), a_move_waits_for_one_slow_task_and_not_for_all);
    return suite;
}
