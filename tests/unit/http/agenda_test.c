#include "http/agenda.h"
#include "support/suite.h"

enum {
    CHORES = 1009, /* a prime, so that a stride visits each once */
};

static const int strides[] = {1, CHORES - 1, 389};

START_TEST(chores_come_out_earliest_first_and_only_when_due)
{
    static chore chores[CHORES];
    agenda plan = {0};

    for (int i = 0; i < CHORES; i++) {
        int due = i * strides[_i] % CHORES;

        agenda_add(&plan, &chores[due], due);
    }
    ck_assert_int_eq(plan.count, CHORES);
    /* Each is put back once, for a second round. */
    for (int now = 0; now < 2 * CHORES; now++) {
        ck_assert_ptr_null(agenda_take(&plan, now - 1));
        ck_assert_ptr_eq(agenda_take(&plan, now), &chores[now % CHORES]);
        if (now < CHORES)
            agenda_add(&plan, &chores[now], now + CHORES);
    }
    ck_assert_ptr_null(agenda_take(&plan, INT64_MAX));
    ck_assert_int_eq(plan.count, 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("agenda");

    tcase_add_loop_test(suite_add_case(suite, "agenda"),
                        chores_come_out_earliest_first_and_only_when_due, 0, LENGTH_OF(strides));
    return suite;
}
