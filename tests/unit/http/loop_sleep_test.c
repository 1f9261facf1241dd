#include "http/dispatch.h"
#include "http/loop_sleep.h"
#include "http/request.h"
#include "support/suite.h"

enum {
    NOW_US = 5 * 1000 * 1000,
    SWEEP_US = 250 * 1000,
};

static loop idle;
static chore sending;

static void set_up(void)
{
    idle = (loop){.now_us = NOW_US, .sweep_at_us = NOW_US + SWEEP_US};
    idle.daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL,
                                   dispatch_advance, NULL, MHD_OPTION_END);
    ck_assert_ptr_nonnull(idle.daemon);
    ck_assert(mailbox_init(&idle.mailbox));
}

static void tear_down(void)
{
    mailbox_free(&idle.mailbox);
    MHD_stop_daemon(idle.daemon);
}

START_TEST(a_loop_sleeps_until_it_has_something_to_do)
{
    letter mail = {0};

    ck_assert_int_eq(loop_sleep_us(&idle), -1);
    idle.orphans = 1;
    ck_assert_int_eq(loop_sleep_us(&idle), SWEEP_US);
    agenda_add(&idle.chores, &sending, NOW_US + 2500);
    ck_assert_int_eq(loop_sleep_us(&idle), 3000);
    idle.parked = 1;
    ck_assert_int_eq(loop_sleep_us(&idle), 1000);
    mailbox_post(&idle.mailbox, &mail);
    ck_assert_int_eq(loop_sleep_us(&idle), 0);
}

/* No pause would keep the store's threads from the core. A long one would slow the broadcast. */
START_TEST(a_broadcast_pauses_briefly_whether_or_not_a_request_is_parked)
{
    idle.parked = _i;
    agenda_add(&idle.chores, &sending, NOW_US);
    ck_assert_int_gt(loop_sleep_us(&idle), 0);
    ck_assert_int_lt(loop_sleep_us(&idle), 100);
}

/* The parked request may be a move, which the store can commit only once it has the core. */
START_TEST(a_body_that_is_arriving_does_not_keep_the_loop_awake)
{
    connection link = {.loop = &idle};
    http_request *upload = allocated(request_create(&link, "/upload"));
    size_t unread = strlen("piece");

    upload->path = upload->target; /* its head has been read */
    idle.parked = 1;
    ck_assert_int_eq(
        dispatch_advance(NULL, NULL, NULL, "POST", NULL, "piece", &unread, &(void *){upload}),
        MHD_YES);
    ck_assert_str_eq(upload->body.data, "piece");
    ck_assert_int_gt(loop_sleep_us(&idle), 0);
    request_free(upload);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("loop sleep");
    TCase *cases = suite_add_case(suite, "loop sleep");

    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_test(cases, a_loop_sleeps_until_it_has_something_to_do);
    tcase_add_loop_test(cases, a_broadcast_pauses_briefly_whether_or_not_a_request_is_parked, 0, 2);
    tcase_add_test(cases, a_body_that_is_arriving_does_not_keep_the_loop_awake);
    return suite;
}
