/* A connection that runs out of memory. */
#include "sql/sqlite.h"
#include "support/allocator.h"
#include "support/suite.h"

static bool is_prepared(const sql *db, const void *cursor)
{
    sqlite3_stmt *each = NULL;

    while ((each = sqlite3_next_stmt(sql_sqlite_handle(db), each)) && each != cursor)
        continue;
    return each != NULL;
}

START_TEST(rows_being_read_outlive_a_failure_to_prepare_another_statement)
{
    /* A statement is known by its address, so these are many, enough to outgrow their list. */
    static char statements[1000][sizeof "SELECT 1"];
    bool has_failed = true;
    int reported = 0;

    for (int i = 0; i < LENGTH_OF(statements); i++)
        memcpy(statements[i], "SELECT 1", sizeof statements[i]);
    for (int nth = 1; has_failed && nth <= 40; nth++) {
        sql db;

        sql_open_sqlite(&db, ":memory:", SQLITE_OPEN_READWRITE);
        sql_rows outer = sql_query(&db, "SELECT 1 UNION ALL SELECT 2");
        ck_assert(sql_next(&outer));

        allocator_fail_after(nth);
        for (int i = 0; i < LENGTH_OF(statements); i++)
            sql_run(&db, statements[i]);
        has_failed = !allocator_is_armed();
        allocator_fail_after(0);
        ck_assert(has_failed || nth > 1);

        ck_assert(is_prepared(&db, outer.cursor));
        sql_stop(&outer);
        /* Linked statically, SQLite meets the failures too, and does without some of its blocks. */
        if (sql_end(&db) != SQL_OK) {
            ck_assert(has_failed);
            reported++;
        }
        ck_assert_int_eq(sql_number(&db, "SELECT 3"), 3);
        sql_close(&db);
    }
    ck_assert_int_gt(reported, 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("sql out of memory");
    TCase *tests = suite_add_case(suite, "sqlite");

    tcase_add_test(tests, rows_being_read_outlive_a_failure_to_prepare_another_statement);
    return suite;
}
